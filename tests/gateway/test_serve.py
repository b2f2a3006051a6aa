import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.forked import Forked
from tests.support.programs import free_port
from tests.support.servers import COMMAND, bearer, clean_environment, serving
from tests.support.small_shop import small_shop

pytestmark = pytest.mark.slow
JACKET = "SKU_88921"


def run(folder, *arguments, stdin=None, **environment):
    return subprocess.run(
        [COMMAND, *arguments],
        cwd=folder,
        env=clean_environment(**environment),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=120,
    )


def refusal(folder, *flags, **environment):
    """What a server prints when it will not start."""
    log, arguments = folder / "refusal.log", ["serve", "--port", str(free_port()), *flags]
    log.write_text("")
    with Forked(arguments, folder, clean_environment(**environment), log) as server:
        assert server.wait(120) == 1
    return log.read_text()


def test_a_made_key_is_shown_once_and_a_turn_survives_kill_9(tmp_path):
    with serving(tmp_path, ZHANGGUI_API_KEY="") as api:
        key = (tmp_path / "data/api-key").read_text().strip()
        assert key in api.log.read_text()
        assert f"Try it at {api.url}" in api.log.read_text()
        chat = api.open_chat(product_id=JACKET)
        first = api.say(chat, "多少钱", "m", as_shopper=True).json()
    with serving(tmp_path, ZHANGGUI_API_KEY="") as api:
        assert key not in api.log.read_text()
        assert api.say(chat, "多少钱", "m", as_shopper=True).json() == first
        assert api.get(f"/v1/conversations/{chat['id']}", headers=bearer(key)).is_success


@pytest.mark.parametrize(
    ("flags", "environment", "cause"),
    [
        (["--redis-url", "redis://127.0.0.1:{port}"], {}, "cannot reach 127.0.0.1"),
        (["--shop", "nowhere"], {}, "nowhere"),
        ([], {"ZHANGGUI_MODEL_DEADLINE": "soon"}, "setting model_deadline"),
    ],
)
def test_a_start_that_cannot_work_says_why(tmp_path, flags, environment, cause):
    flags = [flag.format(port=free_port()) for flag in flags]
    printed = refusal(tmp_path, *flags, **environment)
    assert cause in printed
    assert "Traceback" not in printed
    assert not list(tmp_path.rglob("*.sqlite"))


def test_a_broken_folder_is_served_as_it_last_was_if_the_store_is_its_own(tmp_path):
    def refused(name):
        return "catalog.csv" in refusal(tmp_path, "--shop", name, "--data", "data")

    for name in ("ours", "theirs"):
        small_shop(tmp_path / name)
    (tmp_path / "theirs/shop.yaml").write_text("id: other\nname: Other\ncurrency: CNY\n")
    (tmp_path / "theirs/catalog.csv").write_text("title\n")
    assert refused("theirs")
    with serving(tmp_path, "--shop", "ours") as api:
        coat = api.get("/v1/products/coat").json()
    assert refused("theirs")

    (tmp_path / "ours/catalog.csv").write_text("title\n")
    with serving(tmp_path, "--shop", "ours") as api:
        assert api.get("/v1/products/coat").json() == coat
        assert "catalog.csv" in api.get("/v1/shop").json()["errors"][0]
        assert "继续使用上一个正确的版本" in api.log.read_text()


def test_chat_in_the_terminal(tmp_path):
    done = run(tmp_path, "chat", "--tag", "88vip", stdin="冲锋衣多少钱\n\n两件\n")
    assert "¥398.05" in done.stdout
    assert "¥777.10" in done.stdout
    assert list(tmp_path.iterdir()) == []


def test_the_wheel_serves_the_demo_outside_the_checkout(tmp_path):
    checkout, target = Path(__file__).parents[2], tmp_path / "installed"
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, checkout]
    subprocess.run(build, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    install = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*install, "--target", target, wheel], check=True, capture_output=True)
    environment = {"PYTHONPATH": str(target), "PYTHONDONTWRITEBYTECODE": ""}
    with serving(tmp_path, command=target / "bin/zhanggui", **environment) as api:
        assert api.say(api.open_chat(product_id=JACKET), "多少钱").json()["quote"]["total"] == 41900
    assert list((target / "gateway").rglob("*.pyc"))  # it was the wheel's code that ran


def test_a_misspelt_setting_is_named(tmp_path):
    (tmp_path / ".env").write_text("ZHANGGUI_QUOTE_MINUTE=5\nzhanggui_guest_tickets=3\nOTHER=1\n")
    with serving(tmp_path, ZHANGGUI_OPENAI_API_KEY="sk-secret") as api:
        warnings = [line for line in api.log.read_text().splitlines() if "Warning" in line]
    assert warnings == [
        "Warning: ZHANGGUI_OPENAI_API_KEY is no setting; did you mean OPENAI_API_KEY?",
        "Warning: ZHANGGUI_QUOTE_MINUTE is no setting; did you mean ZHANGGUI_QUOTE_MINUTES?",
    ]
