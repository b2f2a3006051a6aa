import time
from threading import Event

import pytest
from typer.testing import CliRunner

from gateway.cli.main import app
from shop.files import folder_watcher
from shop.files.folder import DEMO
from shop.files.folder_watcher import TRY_AGAIN, FolderWatcher, fingerprint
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


@pytest.fixture
def quick(monkeypatch):
    for name, seconds in {"SETTLE": 0.02, "RESCAN": 0.05, "RETRY": 0}.items():
        monkeypatch.setattr(folder_watcher, f"{name}_SECONDS", seconds)


def test_an_atomic_save_is_noticed_by_its_event(folder, quick, monkeypatch):
    monkeypatch.setattr(folder_watcher, "RESCAN_SECONDS", 3600)
    published = Event()

    def save():
        (folder / "policies/.draft").write_text("# Returns")
        (folder / "policies/.draft").replace(folder / "policies/returns.md")
        return published.wait(0.5)

    with FolderWatcher(folder, lambda: published.set() or True).running():
        wait_until(save)


@pytest.mark.parametrize("watchable", [True, False])
def test_an_edit_that_sends_no_event_is_published_until_that_succeeds(folder, quick, watchable):
    target = (folder / "catalog.csv").rename(folder.parent / "elsewhere.csv")
    (folder / "catalog.csv").symlink_to(target)
    if not watchable:
        (folder / "Policies").symlink_to("nowhere")
    outcomes = [False, True, True]
    with FolderWatcher(folder, lambda: outcomes.pop(0)).running():
        target.write_text("id,title,price\n")
        wait_until(lambda: len(outcomes) == 1)
        time.sleep(0.3)
    assert outcomes == [True]


def test_a_file_that_is_still_being_written_is_not_published(folder, quick, monkeypatch):
    rows, published = ["a\n", "b\n", "c\n"], []

    def read_and_then_write(path):
        found = fingerprint(path)
        if rows:
            with (folder / "catalog.csv").open("a") as file:
                file.write(rows.pop(0))
        return found

    monkeypatch.setattr(folder_watcher, "fingerprint", read_and_then_write)
    watcher = FolderWatcher(folder, lambda: published.append(len(rows)) or True)
    rows += ["d\n", "e\n"]
    with watcher.running():
        assert wait_until(lambda: published) == [0]


def test_editors_own_files_are_no_edit(folder):
    before = fingerprint(folder)
    for name in ("~$catalog.xlsx", ".shop.yaml.swp", "store.sqlite", "log.txt"):
        (folder / name).touch()
    assert fingerprint(folder) == before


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
