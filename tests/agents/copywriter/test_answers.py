"""Answers that a model has already written, from a role's Say to the shopper's reply."""

import pytest

from agents.agent import Agent
from agents.entries import LANGUAGE, REQUEST
from agents.responses import SAY, Response, Utterance, money
from gateway.tools.sandbox import Shopper
from gateway.wiring import Services

WEIGHT, LINING = "冲锋衣: 重量: 620克", "冲锋衣: 内里: 抓绒"


def answer(fact, draft):
    values = {"text": fact.rpartition(": ")[2]}
    return Utterance(key="service.article", values=values, facts=(fact,), question="?", draft=draft)


@pytest.fixture
def reply_to(wire_with_model, demo_shop, monkeypatch):
    """The reply and the audit when a role says these things, in a shop with this profile."""

    async def reply(*says, language="zh", **profile):
        class Role(Agent):
            name, reads, writes = "role", (REQUEST,), (SAY["role"], LANGUAGE)

            async def run(self, board, turn):
                return {SAY["role"]: Response(says=says), LANGUAGE: language}

        everyone = Services._agents
        monkeypatch.setattr(
            Services,
            "_agents",
            lambda self: [Role(), *(a for a in everyone(self) if a.name == "copywriter")],
        )
        profile = demo_shop.profile.model_copy(update=profile)
        services = await wire_with_model(demo_shop.model_copy(update={"profile": profile}))
        shopper = await Shopper.arrive(services)
        turn = await shopper.say("?")
        [audit] = await services.conversations.audits(shopper.conversation_id)
        return turn.reply, audit

    return reply


async def test_each_answer_is_judged_alone_against_its_own_facts(reply_to):
    reply, audit = await reply_to(answer(WEIGHT, "这件重620克。"), answer(LINING, "内里重620克。"))
    assert (reply.text, reply.source) == ("这件重620克。\n抓绒", "model")
    assert audit.fallback == "guard"
    assert [(each.what, each.reason) for each in audit.refusals] == [("model", "figure")]


async def test_an_unlawful_answer_does_not_take_the_others_with_it(reply_to):
    reply, audit = await reply_to(answer(LINING, "内里是极品抓绒。"), answer(WEIGHT, "重620克。"))
    assert reply.text == "抓绒\n重620克。"
    assert [each.guard for each in audit.refusals] == ["ads"]


async def test_no_model_is_called_for_an_answer_or_a_price_beside_it(reply_to, model_server):
    price = Utterance(key="price.total", values={"product": "冲锋衣", "total": money(41900)})
    reply, audit = await reply_to(price, answer(WEIGHT, "这件重620克。"))
    assert "¥419.00" in reply.text
    assert reply.text.endswith("这件重620克。")
    assert (model_server.requests, audit.fallback) == ([], None)


async def test_a_strict_shop_sends_its_own_text(reply_to, model_server):
    reply, _ = await reply_to(answer(WEIGHT, "这件重620克。"), strict=True)
    assert (reply.text, reply.source, model_server.requests) == ("620克", "template", [])


@pytest.mark.parametrize(("allowed", "text"), [((), "抓绒"), (("es",), "El forro es polar.")])
async def test_a_language_that_the_guard_cannot_read_must_be_allowed(reply_to, allowed, text):
    say = answer(LINING, "El forro es polar.")
    reply, _ = await reply_to(say, language="es", unchecked_languages=allowed)
    assert reply.text == text
