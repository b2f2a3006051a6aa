"""Stages, gates, claims.yaml and the exported archive."""

import json

import pytest
from typer.testing import CliRunner

from claims.drills.faults import DRILLS, play
from claims.transition import Transition
from gateway.cli.server.claims import claims as command
from shop.files.claim_rules import read_claim_rules
from shop.files.formats.yaml_file import read_yaml
from shop.files.problems import BadFile
from shop.model.claim_rules import ClaimableGoods, ClaimRules
from tests.claims.mocks import payouts, with_rules


async def report(merchant):
    return (await merchant.call("GET", "/v1/desk/claims/report"))[0]


async def test_a_new_shop_only_plans_and_is_compared_with_staff(open_shop, demo_shop, server):
    merchant = await open_shop(demo_shop.model_copy(update={"claims": ClaimRules()}))
    for buyer in ("ann", "bob"):
        await merchant.sell(f"A-{buyer}", buyer)
    await merchant.cut()
    for buyer in ("ann", "bob"):
        turn = await (await merchant.shopper(buyer)).say("价保")
        assert (turn.claim, "¥" in turn.reply.text, "转给店员" in turn.reply.text) == (
            None,
            False,
            True,
        )
    claims = {claim["buyer_id"]: claim for claim in await merchant.call("GET", "/v1/desk/claims")}
    assert (await merchant.tries(claims["ann"], "settle", amount=39806)).status_code == 422
    assert (await merchant.decide(claims["ann"], "settle", amount=5700))["outcome"] == "accepted"
    await merchant.decide(claims["bob"], "settle", amount=5000)

    week = (await report(merchant))["weeks"][-1]
    assert (week["claims"], week["success_rate"], server.requests) == (2, 0.5, [])
    assert await merchant.call("GET", "/v1/desk/claims/eligible") == []
    assert (await merchant.report("A-ann", back=1))["refunded"] == 34105


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"stage": "controlled"}, "shadow"),
        ({"stage": "controlled", "allow": ("tell_buyer",)}, "by_hand"),
        ({"pilot": ClaimableGoods(categories=("美妆",))}, "shadow"),
        ({"pilot": ClaimableGoods(categories=("美妆",)), "stage": "expanded"}, None),
        ({"least": 5701}, None),
    ],
)
async def test_each_stage_goes_only_so_far(open_shop, demo_shop, server, rules, reason):
    merchant = await open_shop(with_rules(demo_shop, **rules))
    await merchant.sell()
    await merchant.cut()
    shopper = await merchant.shopper()
    for text in ("订单A1001申请价保", "确认"):
        await shopper.say(text)
    [claim] = await merchant.call("GET", "/v1/desk/claims?shelf=all")
    assert (claim["reason"], payouts(server)) == ("least" if "least" in rules else reason, [])


async def test_a_step_up_waits_for_an_override_and_a_step_down_does_not(merchant, demo_shop):
    shops, pilot = merchant.services.shops, ClaimableGoods(categories=("美妆",))

    async def override(stage="expanded", reason="sale day", name="Li"):
        path = f"/v1/desk/claims/stages/price_protection?name={name}"
        return (await merchant.api.put(path, json={"stage": stage, "reason": reason})).status_code

    await shops.publish(with_rules(demo_shop, stage="controlled", pilot=pilot))
    assert (await report(merchant))["stage"] == "controlled"
    for _ in range(2):
        await shops.publish(with_rules(demo_shop, stage="expanded", per_claim=9900))
    held, rules = await report(merchant), shops.current.claims.price_protection
    assert (held["requested_stage"], held["unmet"]) == ("expanded", ["rates", "drills"])
    assert (rules.stage, rules.pilot, rules.per_claim) == ("controlled", pilot, 9900)

    refused = await override("closed_loop"), await override(reason=" "), await override(name="")
    assert (*refused, await override(), await override()) == (422, 422, 422, 200, 200)
    await shops.publish(with_rules(demo_shop, stage="expanded"))
    after = await report(merchant)
    [step] = after["history"]
    assert (after["stage"], after["requested_stage"]) == ("expanded", None)
    assert (step["by"], step["reason"], step["unmet"]) == (
        "Li (merchant)",
        "sale day",
        held["unmet"],
    )

    for stage in ("shadow", "expanded"):  # an override is good for one step
        await shops.publish(with_rules(demo_shop, stage=stage))
    assert (await report(merchant))["stage"] == "shadow"


@pytest.mark.parametrize(("kind", "name"), [(k, name) for k in DRILLS for name in DRILLS[k]])
async def test_each_drill_passes_for_a_shop_with_no_rules_yet(demo_shop, clock, kind, name):
    run = await play(demo_shop.model_copy(update={"claims": ClaimRules()}), kind, name, clock())
    assert set(run.checks.values()) == {True}, run


async def test_a_drill_fails_if_the_machine_does_whatever_is_ticked(merchant, server, monkeypatch):
    monkeypatch.setattr(Transition, "reserve", lambda step: True)
    path = "/v1/desk/claims/drills/price_protection/{}?name=A"
    assert not (await merchant.call("PUT", path.format("daily_cap"), passed=True))["passed"]
    assert not (await merchant.call("PUT", path.format("timeout"), passed=False))["passed"]
    assert "sent timeout" in (await merchant.call("PUT", path.format("timeout")))["events"]
    assert (server.requests, (await report(merchant))["opened"]) == ([], 0)


async def test_the_gates_open_after_four_good_weeks_and_the_drills(
    merchant, demo_shop, server, clock, monkeypatch
):
    monkeypatch.setattr("claims.rollout.MIN_A_WEEK", 2)
    await merchant.services.shops.publish(with_rules(demo_shop, stage="expanded"))
    for drill in DRILLS["price_protection"]:
        path = f"/v1/desk/claims/drills/price_protection/{drill}?name=A"
        await merchant.call("PUT", path, passed=True)
    for week in range(4):
        assert (await report(merchant))["unmet"] == ["rates"]
        clock.advance(days=7)
        await merchant.cut(49900)
        buyers = [f"buyer{week}{n}" for n in range(2)]
        for buyer in buyers:
            await merchant.sell(f"A-{buyer}", buyer)
        await merchant.cut()
        for buyer in buyers:
            await merchant.paid(server, buyer)
    clock.advance(hours=1)
    await merchant.services.background.drain()
    assert merchant.services.shops.current.claims.price_protection.stage == "expanded"
    ready = await report(merchant)
    assert [gate["met"] for gate in ready["gates"][1:]] == [8, 8, 4]
    assert [(step["by"], step["unmet"]) for step in ready["history"]] == [(None, [])]

    async def tamper(step):
        del step.claim.archive.links[-4]  # the approval

    await merchant.services.claims.repository.change(payouts(server)[0]["claim_id"], tamper)
    assert [gate["met"] for gate in (await report(merchant))["gates"][1:3]] == [7, 7]


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (lambda archive: None, None),
        (lambda archive: archive["texts"].clear(), None),
        (lambda archive: archive["links"][2]["facts"].update(amount=9900), "link 2"),
        (lambda archive: archive["links"].pop(1), "link 1"),
        (lambda archive: archive["links"].pop(), "missing"),
        (lambda archive: archive["texts"]["1"].update(words="other"), "text of link 1"),
    ],
)
async def test_an_export_verifies_unless_it_was_changed(owing, tmp_path, edit, fault):
    archive = await owing.call("GET", f"/v1/desk/claims/{(await owing.claimed())['id']}/archive")
    edit(archive)
    (file := tmp_path / "archive.json").write_text(json.dumps(archive, sort_keys=True))
    result = CliRunner().invoke(command, ["verify", str(file)])
    assert result.exit_code == (1 if fault else 0)
    assert (fault or "links hold") in result.output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("price_protection:\n  stage: closed_loop\n  per_claim: 5", "per_day is required"),
        ("carrier:\n  stage: controlled\n  allow: [file]", "tell_buyer"),
        ("price_protection:\n  accept: voucher", "paid in cash"),
        ("price_protection:\n  per_day: [1]", "one value"),
        ("carriers:\n  - {name: A, api: 'ftp://a.example'}", "https://"),
        ("carriers:\n  - {name: A, api: 'https://u:p@a.example'}", "secrets"),
        ("carriers:\n  - {name: A, lookup: 'https://a.example/t'}", "{ticket}"),
        ("carriers:\n  - {name: A, lookup: 'https://{ticket}.example/'}", "not in the host"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, demo_shop, text, message):
    (file := tmp_path / "claims.yaml").write_text(text)
    with pytest.raises(BadFile, match=message):
        read_claim_rules(read_yaml(file), demo_shop.profile)
