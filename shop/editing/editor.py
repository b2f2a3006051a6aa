"""Saves and undoes edits. Each is one commit, which a repeat of the request does not repeat."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from typing import Literal, NamedTuple, TypeVar

from pydantic_core import to_json

from shop.clock import Clock
from shop.editing import subjects, written
from shop.editing.forms import (
    EditConflict,
    Form,
    InvalidEdit,
    as_written,
    differences,
    merged,
    read_as_file,
)
from shop.editing.products import Products
from shop.files.formats.yaml_file import YamlFile
from shop.files.mandate import read_mandates
from shop.files.promotions.reader import read_promotions
from shop.live import LiveShop
from shop.live.edits import history
from shop.live.edits.facts import Values, same
from shop.live.edits.history import Edit, UnknownEdit
from shop.live.edits.saving import Consent, EditableShop
from shop.live.replica import ShopEdit
from shop.model.shop import Shop

T = TypeVar("T")
SubjectName = Literal["product", "offer", "answer", "settings", "shipping", "bargaining"]
SUBJECTS: dict[str, subjects.Subject] = {
    "product": Products(),
    "offer": subjects.Offers(),
    "answer": subjects.Answers(),
    "settings": subjects.ShopSettings(),
    "shipping": subjects.ShippingRates(),
    "bargaining": subjects.Bargaining(),
}
MAX_DIFFERENCES = 12


class Submission(NamedTuple):
    subject: SubjectName
    id: str
    seen: Form | None  # what the form was filled with; None for something new
    value: Form | None  # None removes it
    key: str  # the idempotency key


def edit_id(*identity: object) -> str:
    return blake2b(to_json(identity), digest_size=10).hexdigest()


class ShopEditor:
    def __init__(self, shops: LiveShop, clock: Clock, count: Callable[[str], None]) -> None:
        """`count` is told the subject of each edit that is committed."""
        self._shops = shops
        self._clock = clock
        self._count = count

    async def state(self) -> EditableShop:
        return await self._shops.look(EditableShop.of)

    async def look(self, see: Callable[[EditableShop], Awaitable[T]]) -> T:
        """Return what `see` finds, even if a newer version replaces pages as it reads them."""

        async def seeing(draft: ShopEdit) -> T:
            return await see(await EditableShop.of(draft))

        return await self._shops.look(seeing)

    async def recorded(self, name: str) -> Edit:
        return history.summary(await history.packed_edit(self._shops.store, name))

    async def submit(self, given: Submission, by: str, consent: Consent) -> Edit | None:
        """Apply the fields that were changed in a form. Return None if nothing changes."""
        subject = SUBJECTS[given.subject]

        async def make(state: EditableShop, edit: Edit) -> tuple[Values, Edit]:
            was = await subject.form(state, given.id)
            form = merged(as_written(given.seen), as_written(given.value), was)
            if form == was:
                return {}, edit
            values = await asyncio.to_thread(subject.values, state, given.id, was, form)
            found, shown = differences(was, form), form or was or {}
            name = next((shown[each] for each in subject.named_by if each in shown), "")
            verb = "added" if was is None else "removed" if form is None else "changed"
            summary = {
                "subject_id": given.id,
                "name": str(name[0] if isinstance(name, list) else name)[:200],
                "verb": verb if subject.named_by else "changed",
                "differences": tuple(found[:MAX_DIFFERENCES]),
                "count": len(found),
            }
            return values, edit.model_copy(update=summary)

        return await self.apply(edit_id(by, *given), given.subject, by, consent, make)

    async def undo(self, undone_id: str, by: str, consent: Consent) -> Edit | None:
        """Restore what an edit replaced. Raise EditConflict if any of it has changed since."""
        packed = await history.packed_edit(self._shops.store, undone_id)
        undone = history.summary(packed)
        before, after = await asyncio.to_thread(history.unpack, packed)

        async def make(state: EditableShop, edit: Edit) -> tuple[Values, Edit]:
            for fact, now in (await state.values(after)).items():
                if not (same(fact, now, after[fact]) or same(fact, now, before[fact])):
                    raise EditConflict
            reverse = tuple(
                each.model_copy(update={"before": each.after, "after": each.before})
                for each in undone.differences
            )
            verb = {"added": "removed", "removed": "added"}.get(undone.verb, undone.verb)
            updates = {"undoes": undone_id, "verb": verb, "differences": reverse}
            own = edit.model_dump(include={"id", "at", "by", "confirmed"})
            return before, undone.model_copy(update=own | updates)

        return await self.apply(edit_id("undo", undone_id), undone.subject, by, consent, make)

    async def apply(
        self,
        name: str,
        subject: str,
        by: str,
        consent: Consent,
        make: Callable[[EditableShop, Edit], Awaitable[tuple[Values, Edit]]],
    ) -> Edit | None:
        """Commit the values that `make` gives, unless an edit of this name has been made."""

        async def change(draft: ShopEdit) -> tuple[Edit | None, bool]:
            with suppress(UnknownEdit):
                return await self.recorded(name), True
            state = await EditableShop.of(draft)
            values, edit = await make(
                state, Edit(id=name, at=self._clock(), by=by, subject=subject)
            )
            check = partial(refuse_new_faults, state.shop)
            return await state.save(values, edit, consent, check), False

        made, repeated = await self._shops.change(change)
        if made and not repeated:
            self._count(subject)
        return made


def refuse_new_faults(before: Shop, after: Shop) -> None:
    """Raise InvalidEdit if a folder of the changed shop would have an error that it had not."""
    for part, faults in (("promotions", _offer_faults), ("mandates", _mandate_faults)):
        changed = any(getattr(before, each) != getattr(after, each) for each in (part, "products"))
        if changed and (found := faults(after)):
            known = faults(before)
            if new := [each for each in found if each not in known]:
                raise InvalidEdit(*(("", each) for each in new))


def _offer_faults(shop: Shop) -> list[str]:
    read = partial(read_promotions, profile=shop.profile, products=shop.products.values())
    data = written.promotions(shop.promotions, shop.profile)
    return _faults("an offer would no longer hold", data, read)


def _mandate_faults(shop: Shop) -> list[str]:
    read = partial(read_mandates, products=shop.products, profile=shop.profile)
    data = written.mandates(shop.mandates, shop.profile)
    return _faults("the bargaining limits do not fit", data, read)


def _faults(opening: str, data: object, read: Callable[[YamlFile], object]) -> list[str]:
    try:
        read_as_file(data, read)
    except InvalidEdit as invalid:
        return [f"{opening}: {message}" for _, message in invalid.errors]
    return []
