import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from shop.folder import DEMO
from shop.live.folder_watcher import TRY_AGAIN, FolderWatcher, fingerprint
from tests.support.programs import free_port, wait_until
from tests.support.servers import serving


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "shop"
    (path / "policies").mkdir(parents=True)
    (path / "shop.yaml").write_text("id: corner\nname: Corner Shop\ncurrency: USD\nlanguage: en\n")
    write_catalog(path, "60.00")
    return path


@pytest.fixture
def run(folder, tmp_path):
    flags = ["--shop", str(folder), "--data", str(tmp_path / "data")]
    return lambda *words, **options: CliRunner().invoke(app, [*words, *flags], **options)


def write_catalog(folder, price):
    (folder / "catalog.csv").write_text(f"id,title,price,stock\nmug,Mug,{price},5\n")


def test_a_folder_is_published_once_it_has_stood_still(folder):
    outcomes = [False, True, True]
    watcher = FolderWatcher(folder, lambda: outcomes.pop(0))
    for name in ("~$catalog.xlsx", ".shop.yaml.swp", "store.sqlite", "log.txt"):
        (folder / name).touch()
    watcher.look()
    watcher.look()
    for size in (1, 2, 3):
        (folder / "policies/returns.md").write_text("#" * size)
        watcher.look()
    assert len(outcomes) == 3
    for _ in range(5):
        watcher.look()
    assert outcomes == [True], "tried again after a failure, and not after a success"


def test_every_kind_of_shop_file_is_watched(folder):
    assert fingerprint(DEMO).keys() == {path for path in DEMO.rglob("*") if path.is_file()}
    (folder / "terms.txt").touch()
    assert folder / "terms.txt" in fingerprint(folder)


def test_publish_holds_a_deep_cut_until_it_is_confirmed(folder, run):
    assert "Version 1 " in run("publish").output
    write_catalog(folder, "6.00")
    held = run("publish")
    assert (held.exit_code, "$60.00 -> $6.00" in held.output) == (1, True)
    assert "Version 2 " in run("publish", "--confirm").output
    assert "Version 2 " in run("publish").output


def test_publish_says_why_not(folder, run):
    run("publish")
    assert run("publish", "--redis-url", f"redis://127.0.0.1:{free_port()}").exit_code == TRY_AGAIN
    (folder / "shop.yaml").write_text("id: other\nname: Other\ncurrency: USD\n")
    refused = run("publish")
    assert (refused.exit_code, "belongs to the shop 'corner'" in refused.output) == (1, True)


def test_keys_are_rotated_only_where_they_are_and_adopted_only_on_purpose(run, tmp_path):
    assert "holds no keys" in run("keys", "rotate").output
    assert run("keys", "adopt", input="n\n").exit_code == 1
    assert run("keys", "adopt", "--yes").exit_code == 0
    text = (tmp_path / "data/keys.json").read_text()
    rotated = run("keys", "rotate", env={"ZHANGGUI_SIGNING_KEYS": text})
    assert (rotated.stdout.count('"kid"'), text.count('"kid"')) == (2, 1)
    assert (tmp_path / "data/keys.json").read_text() == text


@pytest.mark.slow
def test_a_running_server_follows_its_folder(folder, tmp_path):
    (folder / "orders.csv").write_text("order id,status,total\nT1,paid,60.00\n")
    with serving(tmp_path, "--shop", folder) as api:

        def price():
            return api.get("/v1/products/mug").json()["variants"][0]["price"]

        assert api.get("/v1/orders/T1").json()["total"] == 6000
        write_catalog(folder, "sixty")
        errors = wait_until(lambda: api.get("/v1/shop").json()["errors"])
        assert (errors[0].startswith("catalog.csv:2"), price()) == (True, 6000)
        wait_until(lambda: "catalog.csv:2" in api.log.read_text())

        write_catalog(folder, "6.00")
        (folder / "orders.csv").write_text("order id,status,total\nT1,shipped,60.00\n")
        waiting = wait_until(lambda: api.get("/v1/shop").json()["waiting"])
        assert price() == 6000
        state = api.post("/v1/shop/confirm", json={"id": waiting["id"]}).json()
        assert (state["errors"], state["waiting"], price()) == ([], None, 600)
        wait_until(lambda: api.get("/v1/orders/T1").json()["status"] == "shipped")
