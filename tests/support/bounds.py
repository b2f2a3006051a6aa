"""Every bound on length that the OpenAPI document puts on a request, and a value just past it."""

from typing import Any, NamedTuple


class Bound(NamedTuple):
    method: str
    path: str
    where: str  # body, path or query
    name: str
    most: int
    past: Any  # the whole body, or the parameter


def resolved(schema, schemas):
    return schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def simplest(schema, schemas):
    """A valid item: a list's length is judged only once its items pass."""
    schema = resolved(schema.get("anyOf", [schema])[0], schemas)
    if schema["type"] == "object":
        return {name: simplest(schema["properties"][name], schemas) for name in schema["required"]}
    if "prefixItems" in schema:
        return [simplest(each, schemas) for each in schema["prefixItems"]]
    return schema.get("enum", ["a" if schema["type"] == "string" else 1])[0]


def within(schema, name, schemas):
    schema = resolved(schema, schemas)
    if most := schema.get("maxLength"):
        yield name, most, "a" * (most + 1)
    if "items" in schema and (most := schema.get("maxItems")):
        yield name, most, [simplest(schema["items"], schemas)] * (most + 1)
    if most := schema.get("maxProperties"):
        yield name, most, {str(key): "a" for key in range(most + 1)}
    for inner, called, wrap in parts_of(schema, name):
        for *found, past in within(inner, called, schemas):
            yield *found, wrap(past)


def parts_of(schema, name):
    """Each inner schema, its name, and what makes a value of the whole from one of its."""
    for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield choice, name, lambda value: value
    if "items" in schema:
        yield schema["items"], name, lambda value: [value]
    if "prefixItems" in schema:
        rest = [simplest(each, {}) for each in schema["prefixItems"][1:]]
        yield schema["prefixItems"][0], name, lambda value: [value, *rest]
    if isinstance(values := schema.get("additionalProperties"), dict):
        yield values, name, lambda value: {"a": value}
    fields = schema.get("properties", {})
    tags = {field: each["const"] for field, each in fields.items() if "const" in each}
    for field, inner in fields.items():
        yield inner, field, lambda value, field=field: tags | {field: value}


def bounds_of(document):
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            parts = [(p["in"], p["schema"], p["name"]) for p in operation.get("parameters", ())]
            bodies = operation.get("requestBody", {}).get("content", {}).values()
            parts += [("body", body["schema"], "body") for body in bodies]
            for where, schema, name in parts:
                for found in within(schema, name, document["components"]["schemas"]):
                    yield Bound(method.upper(), path, where, *found)
