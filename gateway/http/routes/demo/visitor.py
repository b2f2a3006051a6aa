"""Who is looking at the demo storefront and in which language, both kept in cookies."""

import secrets
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from coordinator.conversations.repository import digest
from gateway.http.dependencies import (
    BuyersDep,
    ClockDep,
    OrdersDep,
    QuotingDep,
    RateLimiterDep,
    ShopsDep,
)
from gateway.http.limits import address_of
from gateway.tools.demo_orders import add_member_orders
from gateway.web.pages import language_for, page, translated, words_in
from shop.buyers import Buyer
from shop.model.quote import Quote
from shop.model.shop import Shop

_MEMBER, _LANGUAGE = "demo_member", "demo_language"


@dataclass
class Visitor:
    request: Request
    shop: Shop
    language: str
    member: Buyer | None
    secret: str  # signs the member in; "" for a guest

    @property
    def view(self) -> Shop:
        return self.shop.in_language(self.language)

    def page(self, name: str, status: int = 200, **values: Any) -> Response:
        values |= {
            "demo": words_in(self.language, "demo"),
            "member": self.member,
            "no_picture": "/static/storefront/gift.svg",  # for a product added at the desk
            "path": self.request.url.path,
            "products": self.view.products,
            "categories": [*dict.fromkeys(p.category for p in self.view.products.values())],
        }
        return self.remembered(
            page(f"demo/{name}", self.view.profile, self.language, status, **values)
        )

    def remembered(self, response: Response) -> Response:
        response.set_cookie(_LANGUAGE, self.language, httponly=True)
        if self.secret:
            response.set_cookie(_MEMBER, self.secret, httponly=True)
        elif _MEMBER in self.request.cookies:
            response.delete_cookie(_MEMBER)
        return response

    def translated(self, quote: Quote) -> Quote:
        return translated(quote, self.shop, self.language)

    def sign_out(self) -> None:
        self.member, self.secret = None, ""


async def _visitor(
    request: Request, shops: ShopsDep, buyers: BuyersDep, language: str | None = None
) -> Visitor:
    shop, secret = await shops.fresh(), request.cookies.get(_MEMBER, "")
    language = language_for(shop.profile, language or request.cookies.get(_LANGUAGE))
    if secret and (member := await buyers.get(_member_id(secret))).tags:
        return Visitor(request, shop, language, member, secret)
    return Visitor(request, shop, language, None, "")


VisitorDep = Annotated[Visitor, Depends(_visitor)]


@dataclass(frozen=True)
class Membership:
    limits: RateLimiterDep
    buyers: BuyersDep
    quoting: QuotingDep
    orders: OrdersDep
    clock: ClockDep

    async def sign_in(self, visitor: Visitor) -> Buyer:
        """Make a guest a new member, who has a few orders and sees nobody else's."""
        if visitor.member is None:
            await self.limits.open_conversation(address_of(visitor.request))
            visitor.secret, tags = secrets.token_urlsafe(), tuple(visitor.shop.profile.buyer_tags)
            visitor.member = await self.buyers.change(_member_id(visitor.secret), tags=tags)
            await add_member_orders(visitor.member, self.quoting, self.orders, self.clock())
        return visitor.member


MembershipDep = Annotated[Membership, Depends()]


def _member_id(secret: str) -> str:
    return f"member-{digest(secret)[:16]}"
