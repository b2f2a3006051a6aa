from datetime import UTC, datetime

import pytest

from tests.stand_ins.meta import accepts, change, delivery, message, status
from tests.stand_ins.model import hangs
from tests.support.programs import wait_until
from tests.support.servers import serving
from tests.support.visitors import visitor


@pytest.mark.slow
async def test_a_batch_delivered_twice_across_a_kill_gets_one_reply_each(
    tmp_path, store_url, meta, clock, connect
):
    """The worker dies with sends in flight: Meta took some of them, and never saw the others."""
    users, now = [f"ZW.{n:02}" for n in range(40)], datetime.now(UTC)
    changes = [change(messages=[message("冲锋衣多少钱", now, user)]) for user in users]
    post = delivery(changes[:25], changes[25:])

    def stalls(handler):
        if len(meta.attempts) < 5:
            return accepts(handler)
        if handler.body["recipient"][-1] in "02468":
            meta.accepted.append(handler.body)
        return hangs(handler)

    meta.answer = stalls
    settings = {f"ZHANGGUI_{name.upper()}": value for name, value in meta.settings.items()}
    with serving(tmp_path, redis_url=store_url, **settings) as api:
        api.post(**post).raise_for_status()
        wait_until(lambda: len(meta.attempts) >= 20)
    assert api.process.poll() == -9
    assert 0 < len(meta.accepted) < len(users)

    # Its successor runs in this process, so that leases run out on the test's clock.
    meta.answer, clock.now = accepts, datetime.now(UTC)
    phone = await connect(redis_url=store_url)
    (await visitor(phone.services).post(**post)).raise_for_status()
    await phone.deliver(statuses=[status(sent, "delivered") for sent in meta.accepted])
    for _ in range(4):
        await phone.wait(seconds=40)
    assert sorted(sent["recipient"] for sent in meta.accepted) == users
    assert all("¥419.00" in text for text in meta.texts())
