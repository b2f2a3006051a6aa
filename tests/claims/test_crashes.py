"""`kill -9` on real worker processes, on both sides of every commit."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.claims.mocks import SECRET, payouts, with_rules
from tests.support.servers import clean_environment

pytestmark = pytest.mark.slow


@pytest.fixture
def doomed(tmp_path, server, clock):
    """Runs one worker to its death, a minute on so that the last one's lease has run out."""
    settings = {
        "ZHANGGUI_DATA": str(tmp_path / "data"),
        "ZHANGGUI_PAYOUT_URL": f"{server.url}/payouts",
        "ZHANGGUI_PAYOUT_SECRET": SECRET,
    }
    command = [sys.executable, Path(__file__).with_name("doomed.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, cwd=tmp_path, env=clean_environment(**settings), **pipes
    ) as parent:

        def run(when):
            clock.advance(minutes=1)
            print(when, clock().isoformat(), file=parent.stdin, flush=True)
            assert int(parent.stdout.readline()) == -signal.SIGKILL

        yield run


async def test_a_claim_resumes_in_every_state_and_pays_once(
    open_shop, doomed, server, clock, demo_shop
):
    merchant = await open_shop(with_rules(demo_shop, failures=2))
    await merchant.sell()
    await merchant.sell("A1002", "bob", lines={"SKU_88923": 1})
    await merchant.cut()
    claims, orders = merchant.services.claims, merchant.services.orders

    async def crash_through(claim, *states):
        for state in states:
            before = await claims.repository.get(claim.id)
            doomed("before")
            assert await claims.repository.get(claim.id) == before
            doomed("after")
            assert (await claims.repository.get(claim.id)).state == state

    no_drop = await claims.repository.open(
        "price_protection", await orders.get("A1002"), None, None
    )
    await crash_through(no_drop, "evidence", "clause_matching", "archive")
    claim = await claims.repository.open("price_protection", await orders.get("A1001"), None, None)
    await crash_through(claim, "evidence", "clause_matching", "negotiation", "negotiation")
    await merchant.tries(await merchant.claimed(), "approve", action="pay", amount=5700)

    await crash_through(claim, "verification")  # first between the payout and its record
    assert len(payouts(server)) == 2
    clock.advance(hours=48)
    await crash_through(claim, "clause_matching", "negotiation", "verification")
    clock.advance(hours=48)
    await crash_through(claim, "escalation")

    assert payouts(server) == payouts(server)[:1] * 4  # one payout_id, and so one payment
    assert (await merchant.receipt(payouts(server)[0])).json()["outcome"] == "paid"
    assert (await claims.repository.get(claim.id)).archive.fault() is None
    assert (await merchant.report(back=1))["refunded"] == 34105
