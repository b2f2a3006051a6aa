"""The demo's pretend sign-in, and its members' orders."""

import re

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import RedirectResponse

from gateway.http.chat import Opened, VisitorContext
from gateway.http.dependencies import ChatDep, OrdersDep, RateLimiterDep
from gateway.http.routes.demo.visitor import MembershipDep, VisitorDep
from gateway.tools.demo_orders import GUEST_EMAIL, GUEST_ORDERS

router = APIRouter(prefix="/demo")

_OWN_PAGE = re.compile(r"/demo/(?:products|checkout)/[\w-]+|/demo/orders")
_ORDERS_SHOWN = 20


@router.get("/sign-in")
async def sign_in_page(visitor: VisitorDep) -> Response:
    return visitor.page("sign_in")


@router.post("/sign-in")
async def sign_in(visitor: VisitorDep, members: MembershipDep, return_to: str = "") -> Response:
    await members.sign_in(visitor)
    own = _OWN_PAGE.search(return_to[:500])  # only a path, so that it never leads elsewhere
    return visitor.remembered(RedirectResponse(own[0] if own else "/", 303))


@router.post("/sign-out")
async def sign_out(visitor: VisitorDep) -> Response:
    visitor.sign_out()
    return visitor.remembered(RedirectResponse("/", 303))


@router.post("/session", status_code=201)
async def open_as_signed_in(
    body: VisitorContext, visitor: VisitorDep, limits: RateLimiterDep, chat: ChatDep
) -> Opened:
    """The widget's `data-session-url`."""
    if visitor.member is None:
        raise HTTPException(401, "sign in at /demo/sign-in first")
    await limits.open_buyers_conversation(visitor.member.id)
    return await chat.open(body, visitor.member.id)


@router.post("/member", status_code=201)
async def open_as_new_member(
    body: VisitorContext, visitor: VisitorDep, members: MembershipDep, chat: ChatDep
) -> Opened:
    """For a client with no cookies."""
    visitor.sign_out()
    return await chat.open(body, (await members.sign_in(visitor)).id)


@router.get("/orders")
async def orders_page(visitor: VisitorDep, orders: OrdersDep) -> Response:
    if visitor.member:
        shown = await orders.of_buyer(visitor.member.id, _ORDERS_SHOWN)
    else:
        shown = [order for each in GUEST_ORDERS if (order := await orders.get(each))]
    return visitor.page("orders", orders=shown, email=GUEST_EMAIL)
