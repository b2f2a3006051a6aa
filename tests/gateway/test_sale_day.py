"""Faults under load. Shoppers retry as clients should, and afterwards the history is checked."""

import asyncio
import resource
import signal
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count

import httpx2
import psutil
import pytest

from blackboard.opening import open_store
from coordinator.effects import LEASE
from tests.claims.mocks import SECRET, mock_server, payouts, signed
from tests.stand_ins.model import hangs, once, sends
from tests.support.programs import redis_cluster, redis_server, wait_until
from tests.support.servers import Api, serving

pytestmark = pytest.mark.slow
JACKET, STOCK, SHOPPERS = "SKU_88921", 50_000, 4
TOTALS = {1: {41900, 39900}, 2: {81800, 79800}}  # without the once-per-buyer code, and with it
DROP = 1000  # what each claimant paid above today's price
DURABLE = "--appendonly", "yes"


class Crowd:
    """Shoppers who ask and check out in a loop, in pairs that share a buyer and so a coupon."""

    def __init__(self, api):
        self.url, self.stopping = api.url, threading.Event()
        self.turns, self.orders, self.statuses = [], [], []
        api.patch(f"/v1/products/{JACKET}", json={"stock": STOCK}).raise_for_status()
        self.chats = [
            api.open_chat(product_id=JACKET, buyer_id=f"b{n // 2}") for n in range(SHOPPERS)
        ]

    def insist(self, request):
        def attempt():
            with suppress(httpx2.TransportError), Api(self.url) as api:
                response = request(api)
                self.statuses.append(response.status_code)
                if response.status_code != 503:
                    return response
                assert response.headers["Retry-After"]
            return None

        return wait_until(attempt, seconds=120)

    def shop(self, chat):
        for number in count():
            if self.stopping.is_set():
                return
            self.buy(chat, f"{chat['id']}-{number}", 1 + number % 2)

    def buy(self, chat, name, quantity):
        text = f"L码{quantity}件多少钱 WELCOME20"
        turn = self.insist(lambda api: api.say(chat, text, name)).raise_for_status().json()
        assert turn["quote"]["total"] in TOTALS[quantity]
        self.turns.append((chat["id"], name, turn))
        body = {"order_id": name, "quote_token": turn["quote"]["token"]}
        order = self.insist(lambda api: api.post("/v1/orders", json=body))
        assert order.status_code in (201, 409), order.text
        if order.is_success:
            self.orders.append(order.json())

    def carry_on(self):
        """Waits until the shop has answered everybody a few more times."""
        goal = len(self.turns) + 3 * SHOPPERS
        wait_until(lambda: len(self.turns) >= goal or any(s.done() for s in self.shoppers), 120)

    def check_history(self):
        def get(path):
            return self.insist(lambda api: api.get(path)).raise_for_status().json()

        for chat in self.chats:
            lines = get(f"/v1/conversations/{chat['id']}")["messages"]
            told = [(name, turn) for whose, name, turn in self.turns if whose == chat["id"]]
            assert [line["message_id"] for line in lines[::2]] == [name for name, _ in told]
            assert [line["quote"] for line in lines[1::2]] == [turn["quote"] for _, turn in told]
            versions = [line["version"] for line in lines]
            assert versions == sorted(set(versions))
        with_coupon = [
            order["buyer_id"] for order in self.orders if order["total"] in (39900, 79800)
        ]
        assert sorted(with_coupon) == ["b0", "b1"]
        sold = sum(line["quantity"] for order in self.orders for line in order["lines"])
        assert sum(STOCK - v["stock"] for v in get(f"/v1/products/{JACKET}")["variants"]) == sold


@contextmanager
def crowded(api):
    crowd = Crowd(api)
    with ThreadPoolExecutor(SHOPPERS) as pool:
        crowd.shoppers = [pool.submit(crowd.shop, chat) for chat in crowd.chats]
        try:
            crowd.carry_on()
            yield crowd
            crowd.carry_on()
        finally:
            crowd.stopping.set()
    for shopper in crowd.shoppers:
        shopper.result()
    crowd.check_history()


class Claimants:
    """Buyers who claim price protection in turn, and the payment system that pays them."""

    def __init__(self, bank):
        self.bank, self.claims, self.receipted, self.held = bank, [], set(), set()
        self.settings = {"ZHANGGUI_PAYOUT_URL": f"{bank.url}/payouts"}
        self.settings["ZHANGGUI_PAYOUT_SECRET"] = SECRET

    def call(self, method, path, **body):
        answer = self.crowd.insist(lambda api: api.request(method, path, json=body or None))
        return answer.raise_for_status().json()

    def claim(self, name):
        lines = [{"product_id": JACKET, "paid": 41900 + DROP}]
        self.call("PUT", f"/v1/orders/{name}", status="paid", buyer_id=name, lines=lines)
        chat = f"/v1/conversations/{self.call('POST', '/v1/conversations', buyer_id=name)['id']}"
        self.call("POST", f"{chat}/messages", message_id="1", text="价保")
        claim = self.call("POST", f"{chat}/messages", message_id="2", text="确认")["claim"]
        path = f"/v1/desk/claims/{claim['id']}"
        self.call("POST", f"{path}/decisions?name=Li", do="approve", action="pay", amount=DROP)
        self.claims.append(path)

    def send_receipts(self, apart_from=()):
        for payout in payouts(self.bank):
            if payout["payout_id"] not in apart_from:
                receipt = self.crowd.insist(lambda api, data=payout: api.post(**signed(data)))
                assert receipt.json()["outcome"] == "paid", receipt.text
                self.receipted.add(payout["payout_id"])

    def keep_claiming(self):
        while not self.crowd.stopping.wait(0.1):
            self.claim(f"claimant-{len(self.claims)}")
            self.send_receipts(apart_from=self.receipted | self.held)

    @contextmanager
    def among(self, crowd, data, redis_url):
        self.crowd = crowd
        with ThreadPoolExecutor(1) as pool:
            crowd.shoppers.append(claiming := pool.submit(self.keep_claiming))
            try:
                yield self
                crowd.carry_on()
            finally:
                crowd.stopping.set()
        claiming.result()
        self.check_payouts(data, redis_url)

    @contextmanager
    def mid_payout(self):
        """A fault in here strikes between a payout and its record."""
        released, held = threading.Event(), len(self.held)

        def hold(request):
            self.held.add(request.headers["webhook-id"])
            once(released, sends("{}", 202))(request)

        self.bank.answers["POST /payouts"] = [hold, sends("{}", 202)]
        wait_until(lambda: len(self.held) > held)
        try:
            yield
        finally:
            released.set()

    def check_payouts(self, data, redis_url):
        asyncio.run(end_leases(data, redis_url))
        for path in self.claims:
            wait_until(lambda path=path: self.call("GET", path)["state"] != "negotiation")
        self.send_receipts()  # most of them for the second time
        paid = {payout["payout_id"]: payout for payout in payouts(self.bank)}.values()
        orders = [f"claimant-{number}" for number in range(len(self.claims))]
        assert sorted((p["order_id"], p["amount"]) for p in paid) == sorted(
            (order, DROP) for order in orders
        )
        for order in orders:
            assert self.call("GET", f"/v1/orders/{order}")["lines"][0]["paid_out"] == DROP


async def end_leases(data, redis_url):
    """Spares the wait for work that a fault left leased."""
    async with await open_store(data, redis_url) as store:
        await store.lease(datetime.now(UTC) + LEASE, datetime.now(UTC), 10_000)


@pytest.fixture
def claimants():
    with mock_server() as bank:
        yield Claimants(bank)


def workers_of(api):
    return [
        p for p in psutil.Process(api.process.pid).children() if "spawn_main" in str(p.cmdline())
    ]


def kill(worker):
    """Its supervisor is paused meanwhile, since it waits 30 s for a dying worker that it pings."""
    supervisor = worker.parent()
    supervisor.suspend()
    worker.kill()
    wait_until(lambda: worker.status() == psutil.STATUS_ZOMBIE and worker.num_threads() <= 1)
    supervisor.resume()


def test_workers_are_killed(tmp_path, store_url, claimants):
    with (
        serving(tmp_path, redis_url=store_url, workers=2, **claimants.settings) as api,
        crowded(api) as crowd,
        claimants.among(crowd, tmp_path / "data", store_url),
    ):
        with claimants.mid_payout():
            for worker in workers_of(api):
                kill(worker)
                wait_until(lambda dead=worker: not dead.is_running(), seconds=40)
                crowd.carry_on()
        wait_until(lambda: api.log.read_text().count("worker ready") == 4)


def test_redis_is_paused_and_then_restarted(tmp_path, claimants):
    with ExitStack() as stack:
        redis = stack.enter_context(redis_server(tmp_path, *DURABLE))
        api = stack.enter_context(serving(tmp_path, redis_url=redis.url, **claimants.settings))
        with crowded(api) as crowd, claimants.among(crowd, tmp_path, redis.url):
            with claimants.mid_payout():
                redis.process.send_signal(signal.SIGSTOP)
            assert api.get("/readyz").status_code == 503
            assert api.get("/healthz").status_code == 200
            redis.process.send_signal(signal.SIGCONT)
            crowd.carry_on()

            with claimants.mid_payout():
                redis.process.kill()
                redis.process.wait()
            assert api.get("/readyz").json()["type"].endswith(":store-unavailable")
            wait_until(lambda: 503 in crowd.statuses)
            stack.enter_context(redis_server(tmp_path, *DURABLE, port=redis.port))


class Forgetful(socketserver.BaseRequestHandler):
    """Passes traffic to Redis, but hangs up in place of every 25th commit's reply."""

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.redis_port)) as redis:
            doomed = threading.Event()
            threading.Thread(target=self.replies, args=(redis, doomed), daemon=True).start()
            with suppress(OSError):
                while data := self.request.recv(1 << 20):
                    if (
                        self.server.armed
                        and b"EVALSHA" in data
                        and next(self.server.commits) % 25 == 0
                    ):
                        doomed.set()
                    redis.sendall(data)

    def replies(self, redis, doomed):
        with suppress(OSError):
            while (data := redis.recv(1 << 20)) and not doomed.is_set():
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)


def test_replies_to_commits_are_lost(tmp_path, redis_url, shared_redis):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Forgetful) as proxy:
        proxy.redis_port, proxy.commits, proxy.armed = shared_redis.port, count(1), False
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        url = f"redis://127.0.0.1:{proxy.server_address[1]}"
        with (
            serving(tmp_path, redis_url=url, ZHANGGUI_MODEL_DEADLINE="0") as api,
            crowded(api) as crowd,
        ):
            proxy.armed = True
            wait_until(lambda: crowd.statuses.count(503) >= 10)
        proxy.shutdown()


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits a running process: Linux only")
def test_the_disk_fills(tmp_path):
    with serving(tmp_path) as api, crowded(api) as crowd:
        before = resource.prlimit(api.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(api.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
        wait_until(lambda: crowd.statuses.count(503) >= 10)
        resource.prlimit(api.process.pid, resource.RLIMIT_FSIZE, before)


def test_sigterm_ends_the_server_cleanly_and_its_successor_goes_on(tmp_path):
    with ExitStack() as stack:
        api = stack.enter_context(serving(tmp_path))
        with crowded(api) as crowd:
            api.process.terminate()
            assert api.process.wait(30) == 0
            assert "Traceback" not in api.log.read_text()
            crowd.url = stack.enter_context(serving(tmp_path)).url


def test_a_cluster_serves_end_to_end(tmp_path):
    with (
        redis_cluster(tmp_path) as cluster,
        serving(tmp_path, redis_url=cluster.url, workers=2) as api,
    ):
        with crowded(api) as crowd:
            assert "Redis Cluster" in api.log.read_text()
        assert 503 not in crowd.statuses
        assert all(node.client.dbsize() for node in cluster.nodes)


def test_past_its_capacity_chat_is_shed_and_checkout_is_not(tmp_path, model_server):
    model_server.answer = hangs
    settings = {"ZHANGGUI_MODEL": "m", "OPENAI_BASE_URL": model_server.url}
    settings |= {"ZHANGGUI_MODEL_DEADLINE": "20", "ZHANGGUI_TURNS_AT_ONCE": "1"}
    with serving(tmp_path, **settings) as api, ThreadPoolExecutor(1) as pool:
        chat = api.open_chat(product_id=JACKET)
        slow = pool.submit(api.say, chat, "多少钱")
        wait_until(lambda: model_server.requests)
        shed = api.say(chat, "两件")
        assert (shed.status_code, shed.headers["Retry-After"]) == (503, "1")
        assert api.post("/v1/quotes", json={"lines": [{"product_id": JACKET}]}).status_code == 201
        model_server.stopping.set()
        assert slow.result().json()["quote"]["total"] == 41900
        assert api.say(chat, "两件").status_code == 200
