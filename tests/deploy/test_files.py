import re
import runpy
import subprocess
import tomllib
from pathlib import Path

import yaml

from gateway.settings import Settings
from tests.support.programs import program

DEPLOY = Path(__file__).parents[2] / "deploy"


def read(name):
    return yaml.safe_load((DEPLOY / name).read_text())


def test_the_dashboards_are_what_their_script_builds():
    built = runpy.run_path(str(DEPLOY / "grafana/dashboards.py"))["build"]()
    kept = {file.name: file.read_text() for file in (DEPLOY / "grafana/dashboards").iterdir()}
    assert kept == built, "run python deploy/grafana/dashboards.py"


def test_every_alert_has_a_unit_test_that_passes():
    rules = read("prometheus/alerts.yml")["groups"][0]["rules"]
    tests = read("prometheus/alerts.test.yml")["tests"]
    fired = {c["alertname"] for t in tests for c in t["alert_rule_test"] if c.get("exp_alerts")}
    assert fired == {rule["alert"] for rule in rules}
    for check in ("test rules alerts.test.yml", "check config --syntax-only prometheus.yml"):
        subprocess.run([program("promtool"), *check.split()], cwd=DEPLOY / "prometheus", check=True)


def test_only_caddy_is_public_and_redis_keeps_everything():
    services = read("compose.yaml")["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    redis = " ".join(services["redis"]["command"])
    assert "--appendonly yes" in redis
    assert "--maxmemory-policy noeviction" in redis
    on_store = {name for name, service in services.items() if "store" in service["networks"]}
    assert on_store == {"redis", "zhanggui"}


def test_grafana_has_an_origin_of_its_own():
    sites = dict(re.findall(r"(?ms)^(\S+) \{$(.*?)^\}", (DEPLOY / "Caddyfile").read_text()))
    upstreams = {site: re.findall(r"reverse_proxy (\w+)", rules) for site, rules in sites.items()}
    assert upstreams == {"{$DOMAIN}": ["zhanggui"], "{$GRAFANA_DOMAIN}": ["grafana"]}
    services = read("compose.yaml")["services"]
    host = services["caddy"]["environment"]["GRAFANA_DOMAIN"]
    assert services["grafana"]["environment"]["GF_SERVER_ROOT_URL"] == f"https://{host}/"


def test_compose_names_only_files_and_settings_that_exist():
    services = read("compose.yaml")["services"]
    mounts = [m for each in services.values() for m in each["volumes"] if isinstance(m, str)]
    assert all((DEPLOY / m.partition(":")[0]).exists() for m in mounts if m.startswith("./"))
    names = [line.partition("=")[0] for line in (DEPLOY / "example.env").read_text().splitlines()]
    names += services["zhanggui"]["environment"]
    ours = {name.removeprefix("ZHANGGUI_").lower() for name in names if "ZHANGGUI_" in name}
    assert ours <= Settings.model_fields.keys()


def test_the_image_is_built_from_every_package():
    project = tomllib.loads((DEPLOY.parent / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    kept = (DEPLOY / "Dockerfile.dockerignore").read_text().splitlines()
    assert {f"!{package}" for package in packages} <= set(kept)
