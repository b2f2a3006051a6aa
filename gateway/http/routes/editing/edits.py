"""Reading and saving forms, and the history of edits."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import AfterValidator, Field

from coordinator.desk.handoff_state import MERCHANT
from gateway.http.auth import MERCHANT_ONLY, CurrentStaff, NotAllowed
from gateway.http.dependencies import ClockDep, ShopsDep, StoreDep
from gateway.http.paging import Page, Paging
from gateway.http.routes.editing.common import EditingRoute, EditorDep
from gateway.http.routes.editing.lists import names_in
from shop.editing.editor import SUBJECTS, SubjectName, Submission
from shop.editing.examples import ExamplePrice, bargained_prices, covered, example_prices
from shop.editing.forms import Form, as_written
from shop.frozen import Frozen
from shop.live.edits import history
from shop.live.edits.facts import Fact
from shop.live.edits.history import Edit
from shop.live.edits.saving import Consent
from shop.model.promotions import Offer

router = APIRouter(route_class=EditingRoute)

_MAX_DEPTH = 8


def _shallow(form: Form) -> Form:
    level: list[Any] = [form]
    for _ in range(_MAX_DEPTH):
        held = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for values in held for each in values if isinstance(each, dict | list)]
    if level:
        raise ValueError(f"values are nested over {_MAX_DEPTH} deep")
    return form


ShallowForm = Annotated[Form, AfterValidator(_shallow)]


class Confirmable(Frozen):
    confirm: str | None = Field(None, description="The id of the risks that a 409 listed.")
    same_as: dict[str, str | None] = Field({}, max_length=1000)

    def consent(self) -> Consent:
        return Consent(self.confirm, self.same_as)


class FilledForm(Confirmable):
    subject: SubjectName
    id: str = Field("", max_length=20_000)
    seen: ShallowForm | None = None
    value: ShallowForm | None
    key: str = Field(min_length=1, max_length=100)


class Saved(Frozen):
    edit: Edit | None  # None if nothing had changed


class ListedEdit(Edit):
    undone: bool


class UnsavedForm(Frozen):
    id: str = Field(max_length=20_000)
    value: ShallowForm


class OfferReading(Frozen):
    offer: Offer
    names: dict[str, str]  # of the first few products that it names
    covered: int  # products
    examples: list[ExamplePrice]


class StoreImport(Frozen):
    imported: bool


def _may_edit(by: str, subject: str) -> bool:
    return by == MERCHANT or (subject in SUBJECTS and not SUBJECTS[subject].merchant_only)


def _admit(by: str, subject: str) -> None:
    if not _may_edit(by, subject):
        raise NotAllowed("money and settings need the merchant's key")


@router.get("/form")
async def get_form(
    by: CurrentStaff,
    editor: EditorDep,
    subject: SubjectName,
    name: Annotated[str, Query(alias="id")] = "",
) -> Form | None:
    _admit(by, subject)
    return await SUBJECTS[subject].form(await editor.state(), name)


@router.post("/edits")
async def save_form(by: CurrentStaff, editor: EditorDep, body: FilledForm) -> Saved:
    _admit(by, body.subject)
    given = Submission(body.subject, body.id, body.seen, body.value, body.key)
    return Saved(edit=await editor.submit(given, by, body.consent()))


@router.get("/edits")
async def list_edits(by: CurrentStaff, store: StoreDep, paging: Paging) -> Page[ListedEdit]:
    """Staff see only the edits that they could have made, as others may hold costs and floors."""
    edits = await history.listed(store)
    undone = {each.undoes for each in edits}
    found = [
        each
        for each in edits
        if _may_edit(by, each.subject) and paging.matches(each.name, each.subject_id, each.by)
    ]
    items = [ListedEdit(**dict(each), undone=each.id in undone) for each in paging.of(found)]
    return Page(items=items, total=len(found))


@router.post("/edits/{edit_id}/undo")
async def undo_edit(by: CurrentStaff, editor: EditorDep, edit_id: str, body: Confirmable) -> Saved:
    _admit(by, (await editor.recorded(edit_id)).subject)
    return Saved(edit=await editor.undo(edit_id, by, body.consent()))


@router.post("/offers/reading", dependencies=MERCHANT_ONLY)
async def read_offer(body: UnsavedForm, editor: EditorDep, clock: ClockDep) -> OfferReading:
    """Read an offer back, with some of the prices that it would make. Nothing is saved."""
    state, form = await editor.state(), as_written(body.value) or {}
    values = await asyncio.to_thread(SUBJECTS["offer"].values, state, body.id, None, form)
    shop, offer = state.changed(values), values[Fact("offer", body.id)].offer
    goods = await asyncio.to_thread(covered, shop, offer)
    examples = await example_prices(shop, offer, goods, clock())
    names = names_in(shop, offer.scope, offer.excluded, offer.rewarded)
    return OfferReading(offer=offer, names=names, covered=len(goods), examples=examples)


@router.post("/bargaining/reading", dependencies=MERCHANT_ONLY)
async def read_limits(body: UnsavedForm, editor: EditorDep) -> list[ExamplePrice]:
    """Return how low these limits would let a few prices go. Nothing is saved."""
    state, form = await editor.state(), as_written(body.value) or {}
    values = await asyncio.to_thread(SUBJECTS["bargaining"].values, state, body.id, None, form)
    [mandate] = filter(None, values.values())
    return await asyncio.to_thread(bargained_prices, state.changed(values), mandate)


@router.put("/store-rules", dependencies=MERCHANT_ONLY, status_code=204)
async def decide_on_store_rules(body: StoreImport, shops: ShopsDep) -> None:
    await shops.set_store_import(body.imported)
