"""What a shopper says to a read-back: a yes in any words, or a correction."""

import pytest

ADDRESS = "Ann Lee, 12 Elm Street Apt 4, Salem OR 97301, 503-555-0101"


@pytest.mark.parametrize(
    "reply",
    ["spot on", "Approved, thanks", "sadly, yes", "中", "没毛病", "好的呢", "行，就这么办",
     "yes, and leave the hat alone", "对，帽子别动"],
)  # fmt: skip
async def test_a_yes_in_their_own_words_files_only_what_was_read_back(chat, order, reply):
    ann = await chat(order("T1001", "paid", "coat"), order("T1002", "paid", "hat"))
    await ann.say("cancel order T1001", reply)
    assert await ann.standing() == [("cancel", "T1001")]


@pytest.mark.parametrize(
    "reply", ["yes, keep it", "yes the hat", "yes, the exchange please", "谢谢", "hmm", "bye"]
)
async def test_a_reply_that_leaves_a_doubt_files_nothing(chat, order, reply):
    ann = await chat(order("T1001", "delivered", "coat"), order("T1002", "delivered", "hat"))
    await ann.say("return the coat, it's too big", reply)
    assert await ann.tickets() == []


@pytest.mark.parametrize(
    ("correction", "address"),
    [
        ("sorry, Apt 14 not Apt 4", ADDRESS.replace("Apt 4", "Apt 14")),
        ("the phone should be 503-555-0199", ADDRESS.replace("0101", "0199")),
    ],
)
async def test_a_part_of_an_address_is_corrected_in_place(chat, order, correction, address):
    ann = await chat(order("T1001", "paid", "coat"))
    await ann.say("change my address", ADDRESS, correction, "yes")
    [ticket] = await ann.tickets()
    assert ticket.change.address == address


async def test_a_correction_that_cannot_be_placed_asks_for_the_whole_address(chat, order):
    ann = await chat(order("T1001", "paid", "coat"))
    reply = await ann.say("change my address", ADDRESS, "put my sister as recipient, 503-555-0199")
    assert "What is the new address" in reply


async def test_a_correction_of_an_invoice_keeps_what_was_said_before(chat, order):
    ann = await chat(order("T1001", "paid", "coat"))
    details = "Elm Studio LLC, a@example.com"
    await ann.say("I need an invoice", details, "wrong inbox, use b@example.com", "yes")
    [ticket] = await ann.tickets()
    assert ticket.details["invoice"] == f"{details} → wrong inbox, use b@example.com"


async def test_another_size_turns_a_return_into_an_exchange(chat, order):
    ann = await chat(order("T1001", "delivered", "coat"))
    await ann.say("return the coat, it's too large", "rather than a refund could I have S?", "yes")
    [ticket] = await ann.tickets()
    assert (ticket.change.kind, ticket.change.wanted) == ("exchange", "S")


@pytest.mark.parametrize(
    ("texts", "goods"),
    [
        (["return the coat, it's too big", "add the hat to that too"], {"coat", "hat"}),
        (["return everything apart from the lamp, I don't like them"], {"coat", "hat"}),
        (["想退点东西", "风衣和帽子，台灯不退", "不喜欢"], {"coat", "hat"}),
        (["return the coat and hat, too big", "I'll hang on to the hat. Only the coat"], {"coat"}),
    ],
)  # fmt: skip
async def test_only_the_goods_meant_go_back(chat, order, texts, goods):
    given = order("T1001", "delivered", "coat", "hat", "lamp")
    ann = await chat(given)
    await ann.say(*texts, "yes")
    [ticket] = await ann.tickets()
    stored = await ann.shopper.services.orders.get(given.id)
    assert {line.product_id for line, _ in ticket.change.units(stored)} == goods


async def test_goods_that_were_not_recognised_in_a_list_are_asked_for(chat, order):
    ann = await chat(order("T1001", "delivered", "coat", "hat", "lamp"))
    assert "Which would you like to return" in await ann.say("return the hat and the thingy")


async def test_cancelling_some_units_is_a_change_and_no_cancellation(chat, order):
    ann = await chat(order("T1001", "paid", "hat*3"))
    await ann.say("帽子退掉一个", "确认")
    assert await ann.standing() == [("other", "T1001")]
