"""Unanswered questions, and answering them for good."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import Field, StringConstraints

from gateway.http.auth import STAFF_ONLY, CurrentStaff
from gateway.http.dependencies import DeskDep, ShopsDep
from gateway.http.routes.editing.common import EditingRoute
from shop.editing.subjects import refuse_prices
from shop.frozen import Frozen
from shop.live.listing import Name
from shop.model.knowledge import Article

router = APIRouter(prefix="/v1/desk/questions", dependencies=STAFF_ONLY, route_class=EditingRoute)

GroupId = Annotated[str, Path(pattern="^[0-9a-f]{16}$")]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class Unanswered(Frozen):
    id: str
    count: int = Field(description="The conversations in which it was asked.")
    last_at: datetime
    wordings: list[str]
    products: list[str] = Field(description="Titles of the products that it was asked about.")
    product_ids: list[str]


class FaqEntry(Frozen):
    questions: tuple[Words, ...] = Field(min_length=1, max_length=20)
    answer: Words = Field(description="It may not state a price of the goods.")
    products: tuple[Name, ...] = Field((), max_length=1000, description="Limits it to these ids.")


@router.get("")
async def list_questions(shops: ShopsDep, desk: DeskDep) -> list[Unanswered]:
    """Most frequent first."""
    products = shops.current.products
    return [
        Unanswered(
            id=group.id,
            count=group.count,
            last_at=group.last_at,
            wordings=list(dict.fromkeys(each.text for each in group.wordings)),
            products=sorted(
                {products[w.product_id].title for w in group.wordings if w.product_id in products}
            ),
            product_ids=sorted(
                products.keys() & {each.product_id or "" for each in group.wordings}
            ),
        )
        for group in await desk.questions.listed()
    ]


@router.put("/{group_id}/answer", status_code=204)
async def add_to_faq(group_id: GroupId, body: FaqEntry, desk: DeskDep, by: CurrentStaff) -> None:
    """The same id again replaces the entry."""
    refuse_prices(body.answer, body.questions[0])
    await desk.questions.answer(group_id, Article(**dict(body), source="desk"), by)


@router.delete("/{group_id}/answer", status_code=204)
async def remove_from_faq(group_id: GroupId, desk: DeskDep, by: CurrentStaff) -> None:
    await desk.questions.withdraw(group_id, by)


@router.delete("/{group_id}", status_code=204)
async def dismiss_question(group_id: GroupId, desk: DeskDep, by: CurrentStaff) -> None:
    await desk.questions.dismiss(group_id, by)
