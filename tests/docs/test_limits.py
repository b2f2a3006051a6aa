"""docs/limits.md is true: each figure is the code's, and input past it is refused within a cap."""

import json
import re
import resource
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import pytest

from claims.carriers import client as channels
from claims.carriers import replies
from coordinator import turns
from coordinator.conversations import photos
from coordinator.conversations import repository as conversations
from gateway.http.app import create_app
from gateway.http.routes.conversations import MAX_WAIT
from gateway.settings import Settings
from integrations.channels import contacts
from integrations.channels.whatsapp.api import LARGEST_FILE
from shop.endpoints import delivery
from tests.support import limit_inputs as trials
from tests.support.bounds import bounds_of
from tests.support.servers import serving

ROOT = Path(__file__).parents[2]
UNITS = {"MB": 10**6, "KiB": 2**10, "MiB": 2**20}
capped = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")


class Row(NamedTuple):
    section: str
    what: str
    written: str
    setting: str

    @property
    def most(self):
        figure, unit, *_ = *self.written.split(), ""
        return int(figure.replace(",", "")) * UNITS.get(unit, 1)


def read_tables():
    for part in (ROOT / "docs/limits.md").read_text("utf-8").split("\n## ")[1:]:
        section = part.partition("\n")[0]
        for line in re.findall(r"^\|(.*)$", part, re.M)[2:]:
            what, written, setting, *_ = (cell.strip() for cell in line.split("|"))
            yield Row(section, what, written, setting.strip("`").lower())


ROWS = list(read_tables())
NAMED = {row.what: row for row in ROWS}
SHORT_NAME = NAMED["an id, a tag or another short name"].most

# These need a peer or a queue, and are tried beside the code that holds them.
CONSTANTS = {
    "one conversation's unanswered messages": turns.MAX_UNANSWERED,
    "one WhatsApp customer's messages": contacts.MAX_IN_AN_HOUR,
    "one WhatsApp text, repeated": contacts.MAX_REPEATS,
    "a photo": photos.MAX_BYTES,
    "a conversation's photos": photos.MAX_IN_CONVERSATION,
    "a long poll": MAX_WAIT,
    "a page of a transcript": conversations.PAGE,
    "the [delivery endpoint's](planner.md) answer": delivery._MAX_ANSWER_BYTES,
    "a carrier's answer": channels._LONGEST_BODY,
    "a carrier's words": replies.LONGEST,
    "a WhatsApp attachment": LARGEST_FILE,
}


def post(api, path, body):
    return api.post(path, content=body, headers={"Content-Type": "application/json"})


def quote_for(api, price, quantity):
    listing = {"title": "Gold", "variants": [{"price": price}]}
    api.put(f"/v1/products/gold-{price}", json=listing).raise_for_status()
    return api.post(
        "/v1/quotes", json={"lines": [{"product_id": f"gold-{price}", "quantity": quantity}]}
    )


def empty_items(path, field):
    """The values that cost most to refuse."""
    return lambda api, values: api.post(path, json={field: [{}] * (values - 2)})


REQUESTS = {
    "a body on a shopper's route": (413, lambda api, n: post(api, "/demo/member", "{}".ljust(n))),
    "JSON values in a body under `/v1/conversations`": (
        413,
        empty_items("/v1/conversations/a/messages", "cart"),
    ),
    "JSON values in any other body under `/v1`": (413, empty_items("/v1/quotes", "lines")),
    "any other body": (413, lambda api, n: post(api, "/v1/shop/resume", "{}".ljust(n))),
    "nesting in a JSON body": (400, lambda api, n: post(api, "/v1/quotes", "[" * n + "]" * n)),
    "units in a cart's line": (422, lambda api, n: quote_for(api, 1, n)),
    "a price, or a cart's sum": (422, lambda api, n: quote_for(api, n // (2 + n % 2), 2 + n % 2)),
}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("shop")) as api:
        resource.prlimit(api.process.pid, resource.RLIMIT_DATA, (trials.MEMORY,) * 2)
        resource.prlimit(api.process.pid, resource.RLIMIT_CPU, (trials.CPU_SECONDS,) * 2)
        yield api


def test_every_row_is_checked_by_a_test_below():
    others = {row.what for row in ROWS if not row.setting and row.section != "Fields"}
    assert others == {*CONSTANTS, *REQUESTS, *trials.TRIALS}


def test_the_settings_and_constants_are_as_stated():
    stated = {row.setting: row.most for row in ROWS if row.setting}
    assert stated == {name: Settings.model_fields[name].default for name in stated}
    rates = re.compile("daily|per_minute|streams|concurrency|at_once")
    assert set(filter(rates.search, Settings.model_fields)) <= stated.keys()
    assert {what: NAMED[what].most for what in CONSTANTS} == CONSTANTS


def test_the_fields_have_the_bounds_stated():
    fields = [row for row in ROWS if row.section == "Fields"]
    stated = {(name, row.most) for row in fields for name in re.findall(r"`(\w+)`", row.what)}
    bounds = bounds_of(create_app(Settings()).openapi())
    assert stated | {("order_id", SHORT_NAME)} <= {(each.name, each.most) for each in bounds}


@capped
@pytest.mark.slow
def test_every_field_is_refused_just_past_its_bound(api):
    for bound in bounds_of(api.get("/openapi.json").json()):
        given = {bound.where: {bound.name: bound.past}}
        path = bound.path.format_map(defaultdict(lambda: "a", given.get("path", {})))
        body = bound.past if bound.where == "body" else {}
        answer = api.request(bound.method, path, params=given.get("query"), json=body)
        assert answer.status_code == 422, bound[:5]
        assert re.search(rf"{bound.name}[^;]*at most {bound.most} ", answer.json()["detail"]), (
            bound[:5]
        )


@capped
@pytest.mark.slow
@pytest.mark.parametrize("what", REQUESTS)
def test_a_request_is_taken_at_its_limit_and_refused_past_it(api, what):
    status, send = REQUESTS[what]
    most = NAMED[what].most
    at, past = send(api, most).status_code, send(api, most + 1).status_code
    assert status != at < 500
    assert past == status
    assert NAMED[what].written.endswith(f"({status})")


@capped
@pytest.mark.slow
def test_files_and_documents_are_taken_at_their_limits_and_refused_past_them():
    sizes = [(what, NAMED[what].most) for what in trials.EXACT]
    sizes += [(what, NAMED[what].most + 1) for what in trials.TRIALS]
    command = [
        sys.executable,
        "-m",
        "tests.support.limit_inputs",
        *(str(x) for pair in sizes for x in pair),
    ]
    lines = subprocess.check_output(command, cwd=ROOT, text=True).splitlines()
    outcomes = {(what, size): said for what, size, said in map(json.loads, lines)}

    for what, (cause, _) in trials.EXACT.items():
        assert outcomes[what, NAMED[what].most] == "accepted", what
        assert re.match(f"refused: .*{cause}", outcomes[what, NAMED[what].most + 1]), what
    for what in trials.LARGE:
        assert f" {NAMED[what].written.split()[0]} " in outcomes[what, NAMED[what].most + 1], what
