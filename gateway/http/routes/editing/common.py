"""What the routes that edit the shop share: the editor, uploads, and refusals in plain words."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.routing import APIRoute

from gateway.http.dependencies import provided
from gateway.http.errors import problem, refusal
from shop.editing.editor import ShopEditor
from shop.editing.forms import EditConflict, InvalidEdit
from shop.files.formats.sheets import MAX_SHEET_BYTES, SUFFIXES
from shop.files.messages import translated
from shop.files.problems import BadFile
from shop.live.edits.history import UnknownEdit
from shop.live.edits.saving import NeedsConfirmation

MAX_PROBLEMS = 50


async def language_of(request: Request) -> str:
    """Return the language that the console is shown in."""
    return "zh" if request.headers.get("accept-language", "").startswith("zh") else "en"


Language = Annotated[str, Depends(language_of)]
EditorDep = Annotated[
    ShopEditor, provided(lambda s: ShopEditor(s.shops, s.clock, s.metrics.edited))
]


def _sentence(message: str, language: str) -> str:
    """Return a reader's message as a sentence. The console rewords pydantic's, which it knows."""
    worded = translated(message, language, in_form=True)
    if language == "zh" and worded != message:
        return worded if worded.endswith("？") else f"{worded}。"
    if worded == message and message[:1].isupper():
        return message
    return worded[:1].upper() + worded[1:] + ("" if worded.endswith("?") else ".")


class EditingRoute(APIRoute):
    """Answers a refused edit with what its form needs in order to go on."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def refusing(request: Request) -> Response:
            language = await language_of(request)
            try:
                return await handle(request)
            except InvalidEdit as invalid:
                errors = [(at, _sentence(said, language)) for at, said in invalid.errors]
            except BadFile as bad:
                errors = [("file", each.worded(language)) for each in bad.problems]
            except EditConflict as conflict:
                clashes = [each._asdict() for each in conflict.clashes]
                return problem(409, "edit-conflict", str(conflict), clashes=clashes)
            except NeedsConfirmation as unconfirmed:
                held = unconfirmed.held.model_dump(mode="json")
                return problem(409, "needs-confirmation", str(unconfirmed), held=held)
            except UnknownEdit as error:
                return refusal(404, error)
            listed = [{"field": at, "message": said} for at, said in errors[:MAX_PROBLEMS]]
            return problem(422, "invalid-edit", listed[0]["message"], errors=listed)

        return refusing


@asynccontextmanager
async def uploaded_sheet(request: Request, name: str) -> AsyncIterator[Path]:
    """Yield the request's body as a temporary file, called `name` as far as that is safe."""
    given = PurePath(name.replace("\\", "/"))
    suffix = given.suffix.lower().replace(".txt", ".tsv")
    stem = "".join(c if c.isalnum() or c in " -" else "_" for c in given.stem[:50]) or "catalog"
    if suffix not in SUFFIXES:
        raise BadFile.at(given.name, f"save the sheet as one of {', '.join(SUFFIXES)}")
    with TemporaryDirectory(prefix="zhanggui-upload-") as folder:
        path, body = Path(folder, stem + suffix), bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_SHEET_BYTES:  # its reader says that it is too large
                break
        await asyncio.to_thread(path.write_bytes, body)
        yield path
