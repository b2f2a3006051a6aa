import json

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from tests.support.programs import free_port, wait_until
from tests.support.servers import KEY, bearer, serving

pytestmark = pytest.mark.slow

ARMS = [
    {"name": "team", "kind": "team", "weight": 0.5},
    {"name": "[bold]模板", "kind": "templates", "weight": 0.5},
]


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("experiments")) as api:
        yield api


def start(api, key, **plan):
    return api.put(f"/v1/experiments/{key}", json={"arms": ARMS} | plan)


def kind(answer):
    return answer.status_code, answer.json()["type"].rpartition(":")[2]


def run(api, *words, key=KEY):
    return CliRunner().invoke(
        app, [words[0], "--url", api.url, *words[1:]], env={"ZHANGGUI_API_KEY": key}
    )


def test_an_experiment_can_be_ramped_but_not_rewritten_or_restarted(api):
    started = start(api, "ramp", coverage=0).json()
    assign = lambda: api.post("/v1/experiments/ramp/assignments", json={"buyer_id": "u"}).json()  # noqa: E731
    assert assign() == {"arm": None, "kind": None}
    assert start(api, "ramp").json() == started | {"coverage": 1}
    assert assign()["arm"] == api.say(api.open_chat(buyer_id="u"), "你好").json()["arm"] is not None
    assert kind(start(api, "ramp", arms=ARMS[:1])) == (409, "experiment-under-way")
    stopped = api.post("/v1/experiments/ramp/stop").json()
    assert api.post("/v1/experiments/ramp/stop").json() == stopped
    assert assign()["arm"] is None
    assert kind(start(api, "ramp")) == (409, "experiment-stopped")
    assert kind(api.get("/v1/experiments/absent")) == (404, "unknown-experiment")


@pytest.mark.parametrize(
    ("arms", "cause"),
    [
        ([], "at least 1"),
        (ARMS[:1] * 2, "same name"),
        ([ARMS[0] | {"weight": 0}], "weight is 0"),
        ([ARMS[0] | {"weight": -1}], "weight"),
        ([ARMS[0] | {"price": 1}], "price"),
        ([ARMS[0] | {"templates": {"zh": {"price.total": "{{ total"}}}], "not a valid template"),
        ([ARMS[1] | {"model": "x"}], "uses no model"),
        ([{"name": "old", "kind": "external", "tone": "plain"}], "answered elsewhere"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(api, arms, cause):
    answer = start(api, "bad", arms=arms)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]


def test_arms_are_for_the_merchant_to_choose_and_see(api):
    start(api, "forced").raise_for_status()
    chat = api.open_chat(arm="team")
    assert api.say(chat, "你好").json()["arm"] == "team"
    assert "arm" not in api.say(chat, "你好", as_shopper=True).json()
    assert kind(api.post("/v1/conversations", json={"arm": "other"})) == (422, "unknown-arm")
    shopper = {"headers": bearer(chat["token"])}
    assert api.post("/v1/conversations", json={"arm": "team"}, **shopper).status_code == 403
    assert api.get("/v1/experiments/forced", **shopper).status_code == 403
    assert api.post("/v1/experiments/forced/stop", **shopper).status_code == 403


def test_simulated_shoppers_are_reported_apart(api):
    start(api, "双11").raise_for_status()
    played = run(api, "simulate", "--shoppers", "6", "--pause", "0", "--no-orders")
    assert "6 shoppers" in played.output
    assert "0 orders" in played.output

    def buyers(*flags):
        return sum(
            arm["buyers"] for arm in json.loads(run(api, "report", "--json", *flags).output)["arms"]
        )

    wait_until(lambda: buyers("--simulated") == 6)
    assert buyers() == 0
    shown = run(api, "report", "双11", "--simulated").output
    assert "[bold]模板" in shown
    assert "say nothing about what sells" in shown
    exported = run(api, "report", "--csv").stdout_bytes.decode("utf-8-sig").splitlines()
    assert exported[1].startswith('"双11","real","team"')


def test_the_commands_name_what_went_wrong(api):
    nowhere = f"http://127.0.0.1:{free_port()}"
    for result, cause in [
        (run(api, "report", "absent"), "no experiment has the key"),
        (run(api, "simulate", key="wrong"), "merchant's key"),
        (run(api, "report", "--url", nowhere), "cannot reach"),
    ]:
        assert result.exit_code == 1
        assert cause in result.output
