"""What users are taught and programs may rely on, a line each. Run this to record additions."""

import inspect
import re
from pathlib import Path

import typer

import compliance
import gateway
import settlement
from coordinator.metrics import Metrics
from gateway.cli.main import app
from gateway.http.app import create_app
from gateway.http.errors import STATUSES
from gateway.settings import Settings

RECORD = Path(__file__).with_name("surface.txt")
REQUIRED = " is required"

# Everything is promised but what serves only our own pages and diagnostics.
PRIVATE = re.compile(
    r"""
      \ /v1/desk (/products|/webhooks\S*|\S*/attachments/\S*)? (\ |$)  # the desk's own routes
    | \ /v1/desk/(?!claims|tickets)\S*\ 2\d\d  # answers that are shaped for the desk's pages
    | /audit\b                                # the scheduler's record of a turn
    | \.trace\.(?!ran\b|reused\b)
    | \(self\)
    """,
    re.VERBOSE,
)


def fields(schema, schemas, path, *, sent, seen=()):
    """Each field under a JSON schema, with its types. Only what a client sends can be required."""
    if reference := schema.get("$ref"):
        if reference not in seen:
            target = schemas[reference.rpartition("/")[2]]
            yield from fields(target, schemas, path, sent=sent, seen=(*seen, reference))
        return
    if schema.get("type") not in (None, "object", "array", "null"):
        yield f"{path}: {schema['type']}"
    yield from (f"{path} = {value}" for value in schema.get("enum", ()))
    inner = [(path, each) for each in schema.get("anyOf", schema.get("oneOf", ()))]
    inner += [(f"{path}[]", schema["items"])] if "items" in schema else []
    inner += [(f"{path}.{name}", each) for name, each in schema.get("properties", {}).items()]
    for place, each in inner:
        yield from [place] if place != path and not each.keys() & {"type", "anyOf", "$ref"} else []
        yield from fields(each, schemas, place, sent=sent, seen=seen)
    if sent:
        yield from (f"{path}.{name}{REQUIRED}" for name in schema.get("required", ()))


def routes():
    document = create_app(Settings.model_construct()).openapi()
    schemas = document["components"]["schemas"]
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"{method.upper()} {path}"
            yield route
            for parameter in operation.get("parameters", ()):
                if parameter["in"] != "path":
                    yield f"{route} ?{parameter['name']}" + REQUIRED * parameter["required"]
            bodies = {"body": operation.get("requestBody", {})}
            bodies |= {code: body for code, body in operation["responses"].items() if code < "3"}
            for name, body in bodies.items():
                schema = body.get("content", {}).get("application/json", {}).get("schema", {})
                yield from fields(schema, schemas, f"{route} {name}", sent=name == "body")


def commands(command, name):
    yield name
    for parameter in command.params:
        for spelling in parameter.opts:
            yield f"{name} {spelling}" + REQUIRED * parameter.required
    for sub_name, sub_command in getattr(command, "commands", {}).items():
        yield from commands(sub_command, f"{name} {sub_name}")


def python_names(thing, name):
    yield name
    if not (inspect.isclass(thing) and issubclass(thing, Exception)):
        for parameter in inspect.signature(thing).parameters.values():
            needed = parameter.default is parameter.empty and "VAR" not in parameter.kind.name
            yield f"{name}({parameter.name})" + REQUIRED * needed
    for member, value in vars(thing).items() if inspect.isclass(thing) else ():
        if inspect.isfunction(value) and not member.startswith(("_", "model_")):
            yield from python_names(value, f"{name}.{member}")


def problem_types(kinds):
    for kind in kinds:
        if not kind.__module__.startswith(("tests", "test_")):
            yield "problem " + re.sub(r"\B([A-Z])", r"-\1", kind.__name__).lower()
            yield from problem_types(kind.__subclasses__())


def plain_problem_types():
    """Those that have no error class, and are named where they are sent."""
    for path in Path(gateway.__file__).parent.rglob("*.py"):
        for kind in re.findall(r'problem\(\s*\d+,\s*"([\w-]+)"', path.read_text("utf-8")):
            yield f"problem {kind}"


def surface():
    lines = {
        *routes(),
        *commands(typer.main.get_command(app), "zhanggui"),
        *problem_types(STATUSES),
        *plain_problem_types(),
        *(f"metric {family.name}" for family in Metrics().registry.collect()),
    }
    lines |= {f"setting {name}" for name in Settings.model_fields}
    for package in (settlement, compliance):
        for name in package.__all__:
            lines |= {*python_names(getattr(package, name), f"{package.__name__}.{name}")}
    return {line for line in lines if not PRIVATE.search(line)}


def breaks(released, now):
    """What is gone, and what has become required of something that was released."""
    offered = now | {line.removesuffix(REQUIRED) for line in now}
    gone = {line for line in released - now if not line.endswith(REQUIRED)} - offered
    demanded = {line for line in now - released if line.endswith(REQUIRED)}
    return gone | {line for line in demanded if _was_released(_owner(line), released)}


def _owner(line):
    return re.sub(r"[ .(][^ .(]*$", "", line.removesuffix(REQUIRED))


def _was_released(owner, released):
    return any(line == owner or line.startswith(f"{owner}.") for line in released)


if __name__ == "__main__":
    released = set(RECORD.read_text().splitlines()) if RECORD.exists() else set()
    if broken := breaks(released, surface()):
        raise SystemExit("\n".join(["These would break released programs:", *sorted(broken)]))
    RECORD.write_text("".join(f"{line}\n" for line in sorted(surface())))
