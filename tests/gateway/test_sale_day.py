"""Faults under load. Shoppers retry as clients should, and afterwards the history is checked."""

import resource
import signal
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import count

import httpx2
import psutil
import pytest

from tests.programs import redis_cluster, redis_server, wait_until
from tests.servers import Api, serving
from tests.stand_in_model import hangs

pytestmark = pytest.mark.slow
JACKET, STOCK, SHOPPERS = "SKU_88921", 50_000, 4
TOTALS = {1: {41900, 39900}, 2: {81800, 79800}}  # without the once-per-buyer code, and with it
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
        text = f"{quantity}件多少钱 WELCOME20"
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


def workers_of(api):
    return [
        p for p in psutil.Process(api.process.pid).children() if "spawn_main" in str(p.cmdline())
    ]


def test_workers_are_killed(tmp_path, store_url):
    with serving(tmp_path, redis_url=store_url, workers=2) as api, crowded(api) as crowd:
        for worker in workers_of(api):
            worker.kill()
            crowd.carry_on()
        wait_until(lambda: api.log.read_text().count("worker ready") == 4)


def test_redis_is_paused_and_then_restarted(tmp_path):
    with ExitStack() as stack:
        redis = stack.enter_context(redis_server(tmp_path, *DURABLE))
        api = stack.enter_context(serving(tmp_path, redis_url=redis.url))
        with crowded(api) as crowd:
            redis.process.send_signal(signal.SIGSTOP)
            assert api.get("/readyz").status_code == 503
            assert api.get("/healthz").status_code == 200
            redis.process.send_signal(signal.SIGCONT)
            crowd.carry_on()

            redis.process.kill()
            redis.process.wait()
            assert api.get("/readyz").json()["type"].endswith(":store-unavailable")
            stack.enter_context(redis_server(tmp_path, *DURABLE, port=redis.port))
        assert 503 in crowd.statuses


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
