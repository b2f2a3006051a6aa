"""Importing a catalogue into the running shop, and downloading the shop as a folder."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from gateway.http.auth import MERCHANT_ONLY, CurrentStaff
from gateway.http.dependencies import SettingsDep, ShopsDep
from gateway.http.routes.editing.common import (
    MAX_PROBLEMS,
    EditingRoute,
    EditorDep,
    Language,
    uploaded_sheet,
)
from gateway.tools.trials.saved_tests import SavedTests
from shop.editing.download import zipped_shop
from shop.editing.editor import edit_id
from shop.editing.forms import EditConflict
from shop.editing.importing import Import, ImportPreview, plan_import
from shop.editing.products import live_stock
from shop.files.catalogs import read_catalog
from shop.files.context import ReadContext
from shop.files.problems import BadFile
from shop.frozen import Frozen
from shop.live.edits.facts import Values
from shop.live.edits.history import Edit, FieldChange
from shop.live.edits.saving import Consent, EditableShop

router = APIRouter(route_class=EditingRoute, dependencies=MERCHANT_ONLY)


class ImportOutcome(Frozen):
    preview: ImportPreview | None = None
    warnings: list[str] = []
    edit: Edit | None = None


@router.post("/catalog")
async def import_catalog(
    request: Request,
    by: CurrentStaff,
    editor: EditorDep,
    shops: ShopsDep,
    language: Language,
    name: Annotated[str, Query(max_length=255)],
    remove_missing: bool = False,
    apply: Annotated[str | None, Query(description="The id of the preview.")] = None,
    key: str = "",
    confirm: str | None = None,
) -> ImportOutcome:
    """The body is a sheet. Without `apply`, this only says what would change."""
    context = ReadContext()
    async with uploaded_sheet(request, name) as path:
        sheet = await asyncio.to_thread(read_catalog, path, (await shops.fresh()).profile, context)
    if context.errors:
        raise BadFile(*context.errors)

    async def plan(state: EditableShop) -> Import:
        given = state.shop, await state.rows(), sheet
        return await asyncio.to_thread(plan_import, *given, remove_missing=remove_missing)

    async def make(state: EditableShop, edit: Edit) -> tuple[Values, Edit]:
        values, preview = await plan(state)
        if preview.id != apply:
            raise EditConflict
        counts = tuple(FieldChange(field=k, after=str(n)) for k, n in preview.counts.items())
        summary = {"name": name, "differences": counts, "count": len(counts)}
        return values, edit.model_copy(update=summary)

    if apply is not None:
        edit = await editor.apply(edit_id(apply, key), "import", by, Consent(confirm), make)
        return ImportOutcome(edit=edit)

    async def preview(state: EditableShop) -> ImportPreview:
        return (await plan(state)).preview

    warnings = [each.worded(language) for each in context.warnings[:MAX_PROBLEMS]]
    return ImportOutcome(preview=await editor.look(preview), warnings=warnings)


@router.get("/folder")
async def download_folder(editor: EditorDep, settings: SettingsDep) -> Response:
    state = await editor.state()
    shop = state.draft.published()[1]
    stock = await live_stock(state, *shop.products.values())
    tests = list((await SavedTests(state.draft.store).all()).values())
    archive = await asyncio.to_thread(zipped_shop, shop, stock, tests, settings.shop)
    return Response(archive, media_type="application/zip")
