"""After-sales requests, carried out in the store."""

from contextlib import suppress
from decimal import Decimal

from shop.after_sales.actions import Action, ActionFailed
from shop.after_sales.addresses import PostalAddress
from shop.after_sales.requests import ChangeRequest, Item
from shop.orders.contacts import contacts_in, hashed
from tests.stand_ins.stores.connected import only_woocommerce

SHIPPING = "- {to: US, fee: 5}\n- {to: US/Alaska, fee: 30}"


async def paid(shop):
    quote = await shop.quote((shop.store.socks, 2), to="US/CO")
    await shop.confirm(quote, phone="303 555 0188")
    theirs = shop.store.pay(*shop.store.payable())
    await shop.deliver()
    return await shop.order_of(quote), theirs


async def act(shop, order, kind, state=None, **more):
    postal = state and PostalAddress(street="9 Elm St", city="Aspen", state=state, postcode="81611")
    change = ChangeRequest(kind=kind, order_id=order.id, **more)
    action = Action(id=f"{order.id}-{kind}-{state}", order=order, change=change, postal=postal)
    assert shop.services.bridge.executor.supports(kind, order)
    return (await shop.services.bridge.executor.carry_out(action)).status


async def with_a_lost_reply(shop, *asked, **more):
    shop.store.before_replying = lambda: True
    with suppress(ActionFailed):
        await act(shop, *asked, **more)
    shop.store.before_replying = None
    return await act(shop, *asked, **more)


async def test_each_request_is_carried_out_once_and_never_on_a_parcel_that_has_left(link, hosted):
    shop = await link(shipping=SHIPPING)
    (order, theirs), (sent, parcel) = await paid(shop), await paid(shop)
    contacts = contacts_in("a@b.example", "303 555 0188")
    assert set(order.contacts) == set(hashed(contacts, shop.services.ledger.pseudonym))

    assert await act(shop, order, "address", "AK") == "refused"
    assert [await act(shop, order, "address", "CO") for _ in range(2)] == ["done", "done"]
    assert "9 Elm St" in str(theirs.asked)

    first = await with_a_lost_reply(shop, order, "cancel")
    if hosted.name == "shopify":
        assert first == "pending"
        hosted.run_jobs()
    assert await act(shop, order, "cancel") == "done"
    assert hosted.refunded == [Decimal("44.98")]

    hosted.ship(parcel)  # and we have not heard of it
    assert await act(shop, sent, "cancel") == await act(shop, sent, "address", "CO") == "refused"
    one = (Item(line_id=sent.lines[0].id),)
    assert await with_a_lost_reply(shop, sent, "return", items=one) == "done"
    assert len(hosted.returns) == 1


@only_woocommerce
async def test_what_would_change_the_tax_or_cannot_be_refunded_goes_to_staff(link, hosted):
    hosted.tax_rate, hosted.taxed_state, hosted.can_refund = 10, "CA", False
    shop = await link(shipping=SHIPPING)
    order, theirs = await paid(shop)
    assert [await act(shop, order, "address", "CA") for _ in range(2)] == ["refused", "refused"]
    assert await act(shop, order, "cancel") == "refused"
    assert (theirs.status, theirs.tax, theirs.asked["shipping"]["state"]) == ("processing", 0, "CO")
    assert await act(shop, order, "address", "TX") == "done"
