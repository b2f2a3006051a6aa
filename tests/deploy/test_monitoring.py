"""A real Prometheus scrapes two workers under simulated traffic."""

import json
import re
import subprocess
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path

import httpx2
import pytest
import yaml

from tests.stand_ins.model import says
from tests.support.programs import free_port, program, wait_until
from tests.support.servers import COMMAND, clean_environment, serving

pytestmark = pytest.mark.slow

DEPLOY = Path(__file__).parents[2] / "deploy"
VARIABLES = {"$__rate_interval": "5m", "$__range": "5m", "$traffic": "simulated"}
ARMS = [
    {"name": "team", "kind": "team"},
    {"name": "boastful", "kind": "templates", "templates": {"zh": {"price.total": "全网最低价"}}},
]


@contextmanager
def prometheus(folder, api):
    """Runs on the deployed configuration, but for its target, its token's place and its pace."""
    config = yaml.safe_load((DEPLOY / "prometheus/prometheus.yml").read_text())
    config["global"]["scrape_interval"] = "1s"
    config["rule_files"] = [str(DEPLOY / "prometheus" / name) for name in config["rule_files"]]
    (job,) = config["scrape_configs"]
    job["authorization"] = {"credentials": "scraper"}
    job["static_configs"] = [{"targets": [api.url.removeprefix("http://")]}]
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    address = f"127.0.0.1:{free_port()}"
    flags = ["--config.file=prometheus.yml", "--storage.tsdb.path=series"]
    command = [program("prometheus"), *flags, f"--web.listen-address={address}"]
    with (
        subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as process,
        httpx2.Client(base_url=f"http://{address}/api/v1", trust_env=False, timeout=30) as client,
    ):

        def query(expr):
            with suppress(httpx2.TransportError):
                answer = client.get("/query", params={"query": expr})
                if answer.status_code != 503:  # still starting
                    values = (row["value"][1] for row in answer.json()["data"]["result"])
                    return [float(value) for value in values if value != "NaN"]
            return None

        try:
            yield query
        finally:
            process.kill()


def panel_queries():
    for file in (DEPLOY / "grafana/dashboards").iterdir():
        for panel in json.loads(file.read_text())["panels"]:
            for target in panel["targets"]:
                yield re.sub(r"\$\w+", lambda name: VARIABLES[name[0]], target["expr"])


def test_every_panel_has_data_and_every_turn_is_counted(tmp_path, redis_url, model_server):
    drafts = cycle([says("亲，到手价{total}，只要99元"), says("亲，到手价{total}，喜欢就下单哦")])
    model_server.answer = lambda handler: next(drafts)(handler)
    settings = {
        "ZHANGGUI_METRICS_TOKEN": "scraper",
        "ZHANGGUI_MODEL": "stand-in",
        "OPENAI_BASE_URL": model_server.url,
        "TMPDIR": str(tmp_path),
    }
    with (
        serving(tmp_path, redis_url=redis_url, workers=2, **settings) as api,
        prometheus(tmp_path, api) as query,
    ):
        api.put("/v1/experiments/trial", json={"arms": ARMS, "shadow": 0.2}).raise_for_status()
        wait_until(lambda: query("up") == [1])
        flags = ["--url", api.url, "--shoppers", "40", "--pause", "0.03", "--seed", "1"]
        printed = subprocess.check_output(
            [COMMAND, "simulate", *flags], cwd=tmp_path, env=clean_environment(), text=True
        )
        shoppers, turns, orders = map(int, re.findall(r"\d+", printed))

        unpaid = {"status": "pending", "pay_later": True, "email": "a@example.com"}
        api.put("/v1/orders/100200", json=unpaid).raise_for_status()
        chat = api.open_chat(buyer_id="simulated:extra")
        for text in ("取消订单 100200，邮箱 a@example.com", "确认"):
            api.say(chat, text).raise_for_status()
        shoppers, turns = shoppers + 1, turns + 2
        answer = {"questions": ["能机洗吗"], "answer": "只能干洗。"}
        edit = {"subject": "answer", "id": "new", "value": answer, "key": "1"}
        api.post("/v1/console/shop/edits", json=edit).raise_for_status()

        def workers_that_answered():
            files = tmp_path.glob("zhanggui-metrics-*/counter_*.db")
            return sum(b"zhanggui_turns_total" in file.read_bytes() for file in files)

        while workers_that_answered() < 2:  # each of these is on a new connection
            api.say(api.open_chat(buyer_id="simulated:extra"), "你好").raise_for_status()
            turns += 1

        wait_until(lambda: query("sum(zhanggui_turns_total)") == [turns])
        wait_until(lambda: query('sum(zhanggui_orders_total{event="paid"})') == [orders])
        wait_until(lambda: query("sum(zhanggui_experiment_buyers)") == [shoppers])
        read = 'sum(zhanggui_agent_events_total{event=~"read_by_(local|model)"})'
        assert query(read) == [turns]
        assert orders > 0
        assert query('zhanggui_turns_total{traffic="real"}') == []
        assert query('sum(zhanggui_experiment_buyers{traffic="real"})') == [0]

        expressions = list(panel_queries())
        with suppress(AssertionError):
            wait_until(lambda: all(map(query, expressions)), seconds=20)
        assert [expr for expr in expressions if not query(expr)] == []

        watched = re.findall(r"zhanggui_\w+", (DEPLOY / "prometheus/alerts.yml").read_text())
        assert [name for name in watched if not query(name)] == []
