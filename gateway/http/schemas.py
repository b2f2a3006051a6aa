"""Helpers for request bodies: null as absent, and validation messages that give the right shape."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, get_args

from fastapi import Path
from pydantic import BaseModel, BeforeValidator


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _without_nulls(each) for name, each in value.items() if each is not None}
    return [*map(_without_nulls, value)] if isinstance(value, list) else value


NULL_IS_ABSENT = BeforeValidator(_without_nulls)
PathId = Annotated[str, Path(min_length=1, max_length=255)]


def validation_message(error: Mapping[str, Any], body: Any) -> str:
    """Return pydantic's message, or the right shape of the type `body` if that was wrong."""
    path = error["loc"][1:]
    match error["type"]:
        case "extra_forbidden" if fields := _fields(body, path[:-1]):
            return f"there is no such field; the fields are {fields}"
        case "model_type" | "model_attributes_type" if fields := _fields(body, path):
            return f"send an object with {fields}"
        case "tuple_type" | "list_type":
            fields = _fields(body, path)
            return f"send a list of objects with {fields}" if fields else "send a list"
    return str(error["msg"]).removeprefix("Value error, ")


def _fields(body: Any, path: Sequence[str | int]) -> str:
    """List the fields of the object at `path`, with a ? after each that is optional."""
    model = _model_in(body)
    for name in path:
        if model and isinstance(name, str):
            field = model.model_fields.get(name)
            model = _model_in(field.annotation) if field else None
    fields = model.model_fields if model else {}
    return ", ".join(name + "?" * (not field.is_required()) for name, field in fields.items())


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
