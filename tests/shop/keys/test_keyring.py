import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import jwt
import pytest

from settlement import ForgedToken
from shop.keys.keyring import Keyring, WrongKeys
from tests.support.checkout import LIFETIME


@pytest.fixture
def ring(tmp_path, clock):
    return lambda folder="data", setting=None: Keyring(tmp_path / folder, clock, LIFETIME, setting)


def kid(token):
    return jwt.get_unverified_header(token)["kid"]


def published(keys):
    return [key["kid"] for key in keys.jwks()["keys"]]


def test_workers_that_start_at_once_share_one_private_file(ring, tmp_path):
    with ThreadPoolExecutor(8) as pool:
        workers = list(pool.map(lambda _: ring(), range(8)))
    assert len({(*published(keys), keys.pseudonym("ann")) for keys in workers}) == 1
    [file] = (tmp_path / "data").iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_rotation_reaches_a_running_worker_and_keeps_old_keys_while_quotes_live(ring, clock):
    worker = ring()
    clock.advance(days=30)
    name, old = worker.pseudonym("ann"), worker.sign({"total": 1})
    ring().rotate()
    middle = worker.sign({"total": 2})
    ring().rotate()
    new = worker.sign({"total": 3})

    clock.advance(minutes=15)
    assert published(worker) == [kid(new), kid(middle), kid(old)]
    public = jwt.PyJWKSet.from_dict(worker.jwks())
    assert jwt.decode(old, public[kid(old)], algorithms=["EdDSA"]) == worker.verify(old)
    assert not any("d" in key for key in worker.jwks()["keys"])

    clock.advance(minutes=6)
    assert published(worker) == [kid(new)]
    with pytest.raises(ForgedToken):
        worker.verify(old)
    assert len(ring().rotate().keys) == 2
    assert ring().pseudonym("ann") == name != ring("other").pseudonym("ann")


async def test_a_key_in_a_setting_is_known_everywhere_before_it_signs(ring, store, clock, tmp_path):
    text = ring().path.read_text()
    stale = ring("unused", text)
    updated = ring("unused", stale.rotate(timedelta(hours=1)).model_dump_json())
    await updated.bind(store)
    await stale.bind(store)
    assert stale.verify(updated.sign({"total": 1})) == {"total": 1}
    clock.advance(hours=1)
    assert kid(updated.sign({})) not in published(stale)
    with pytest.raises(WrongKeys, match="before the last rotation"):
        await stale.bind(store)
    assert not (tmp_path / "unused").exists()


async def test_a_store_refuses_other_keys_until_it_adopts_them(ring, store):
    await ring().bind(store)
    with pytest.raises(WrongKeys, match="belongs to other signing keys"):
        await ring("other").bind(store)
    await ring("other").bind(store, adopt=True)
    await ring("other").bind(store)
    secret = ring("other").rotate().keys[1].d
    assert secret not in repr([item async for item in store.scan()])


def test_a_running_worker_outlasts_the_loss_of_its_file(ring):
    worker = ring()
    token = worker.sign({})
    worker.path.write_text("{")
    assert worker.sign({}) == token
    with pytest.raises(WrongKeys, match=r"keys\.json"):
        ring()


async def test_an_urgent_rotation_overtakes_a_planned_one(ring, store, clock):
    ring().rotate(timedelta(hours=1))
    await ring().bind(store)
    urgent = ring().rotate().keys[0]
    clock.advance(hours=2)
    await ring().bind(store)
    assert published(ring()) == [urgent.kid]


def test_damaged_keys_are_refused_without_being_shown(ring):
    text = ring().path.read_text()
    with pytest.raises(WrongKeys, match="ZHANGGUI_SIGNING_KEYS does not hold") as caught:
        ring("other", text[:-5])
    assert caught.value.__suppress_context__
    assert text[20:40] not in str(caught.value)
