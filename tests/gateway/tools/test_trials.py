"""Try it, over HTTP."""

from itertools import count

from gateway.tools.conversation_tests import play, read_scripts
from shop.files.folder import read_folder
from tests.stand_ins.model import refuses
from tests.support.checkout import everything_in
from tests.support.servers import KEY
from tests.support.small_shop import small_shop
from tests.support.visitors import visitor

JACKET = "SKU_88921"
_ids = count()


async def say(client, trial, text, setup=None):
    body = {"message_id": f"m{next(_ids)}", "text": text, "setup": setup}
    answer = await client.post(f"/v1/console/trials/{trial}/messages", json=body)
    return answer.raise_for_status().json()


async def test_a_trial_leaves_no_trace_and_goes_on_at_any_worker(wire, store_url, tmp_path):
    workers = [await wire(redis_url=store_url, api_key=KEY) for _ in range(2)]
    one, other = (visitor(each, token=KEY) for each in workers)
    await one.put("/v1/buyers/ann", json={"tags": ["88vip"]})
    await one.put("/v1/experiments/e", json={"arms": [{"name": "a", "kind": "templates"}]})
    before = await everything_in(workers[0].store)

    first = await say(one, "t", "多少钱", {"product": JACKET, "buyer": "ann"})
    assert (first["line"]["quote"]["total"], first["line"]["quote"]["token"]) == (39805, None)
    assert (await say(other, "t", "两件"))["line"]["quote"]["total"] == 77710
    assert (await say(one, "t", "可以开发票吗"))["articles"] == ["可以开发票吗"]
    assert (await say(one, "t", "Can I get an invoice?"))["articles"] == ["可以开发票吗"]
    for text in ("便宜点，700卖不卖", "可以刺绣名字吗", "转人工"):
        await say(one, "t", text)
    assert (await say(one, "t", "在吗"))["line"] is None
    assert (await one.get("/v1/console/inbox?view=all")).json()["rows"] == []
    after = await everything_in(workers[0].store)
    assert [key.name for key, kind in after if after[key, kind] != before.get((key, kind))] == [
        "trial/t"
    ]


async def test_a_saved_trial_is_a_test_that_keeps_its_date(wire, tmp_path, clock):
    sale = "- {offer: 立减10, products: hat, from: 2027-11-11, until: 2027-11-11}"
    small_shop(tmp_path / "shop", promotions=sale)
    services = await wire(read_folder(tmp_path / "shop").shop, api_key=KEY)
    client = visitor(services, token=KEY)
    today = await say(client, "now", "多少钱", {"product": "hat"})
    then = await say(client, "sale", "多少钱", {"product": "hat", "at": "2027-11-11T10:00"})
    assert [each["line"]["quote"]["total"] for each in (today, then)] == [6000, 5000]

    for text in ("可以退货吗", "转人工", "在吗"):
        await say(client, "sale", text)
    for _ in range(2):
        (await client.put("/v1/console/tests/sale")).raise_for_status()
    assert (await client.post("/v1/console/tests/sale/runs")).json() == []
    (tmp_path / "tests.yaml").write_bytes((await client.get("/v1/console/tests.yaml")).content)
    [script] = read_scripts(tmp_path / "tests.yaml", services.shops.current)
    clock.now = script.at
    assert [turn.faults for turn in await play(script, services)] == [[]] * 4

    await client.patch("/v1/products/hat", json={"price": 7000})
    [changed] = (await client.post("/v1/console/tests/sale/runs")).json()
    assert changed["faults"] == ["total: expected ¥50.00, got ¥60.00"]
    assert (await client.put("/v1/console/tests/unknown")).status_code == 410


async def test_the_models_connection_is_checked(wire_with_model, model_server):
    model_server.answer = refuses(401)
    client = visitor(await wire_with_model(api_key=KEY), token=KEY)
    [found] = (await client.post("/v1/console/model/checks")).json().values()
    assert (found["works"], found["cause"]) == (False, "401")
