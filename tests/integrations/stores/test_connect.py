import subprocess
import sys

import pytest
from pydantic import ValidationError

from gateway.settings import Settings
from integrations.stores.connect import write_profile
from shop.files.folder import read_folder
from tests.stand_ins.stores.connected import (
    PROFILE,
    connect,
    make_folder,
    only_shopify,
    only_woocommerce,
)
from tests.stand_ins.stores.store import SECRET
from tests.stand_ins.stores.woocommerce import WooCommerce
from tests.support.servers import clean_environment


def contents(place):
    return {path: path.read_bytes() for path in place.rglob("*") if path.is_file()}


def test_connecting_imports_registers_and_saves(hosted, tmp_path):
    folder, sku = make_folder(tmp_path), f"SKU{hosted.socks.variants[0].id}"
    (folder / "catalog.csv").write_text(f"title,price,sku,cost,aliases\nOld,9,{sku},4,hosiery\n")
    (tmp_path / ".env").write_text("ZHANGGUI_PORT=9000")
    hosted.add("=1+1", "3.00")
    for _ in range(2):
        result = connect(hosted, tmp_path)
        assert result.exit_code == 0, result.output
    assert "Registered 0 webhooks" in result.output
    assert SECRET not in result.output
    assert len(hosted.webhooks) == {"shopify": 9, "woocommerce": 12}[hosted.name]

    reading = read_folder(folder)
    assert not reading.warnings
    coat, socks = (reading.shop.products[str(each.id)] for each in (hosted.coat, hosted.socks))
    assert [(v.id, v.price, v.options) for v in coat.variants] == [
        ("1002", 9800, {"Size": "S1"}),
        ("1003", 10450, {"Size": "S2"}),
    ]
    assert coat.description == "Light & warm.\nPacks small."
    assert (socks.aliases, socks.variants[0].cost) == (("hosiery",), 400)
    assert ",'=1+1," in (folder / "catalog.csv").read_text("utf-8")
    assert "=1+1" in [product.title for product in reading.shop.products.values()]

    assert (tmp_path / ".env").stat().st_mode & 0o777 == 0o600
    saved = Settings(_env_file=tmp_path / ".env")
    assert (saved.bridge, saved.port, saved.allowed_origins) == (hosted.name, 9000, (hosted.url,))
    assert saved.bridge_secret.get_secret_value() == SECRET


@pytest.mark.parametrize("trouble", ["secret", "permission", "currency", "down"])
def test_a_failure_names_its_cause_and_writes_nothing(hosted, tmp_path, trouble):
    make_folder(tmp_path, shop=PROFILE.replace("USD", "EUR" if trouble == "currency" else "USD"))
    hosted.can_write, hosted.down = trouble != "permission", trouble == "down"
    before = contents(tmp_path)
    result = connect(hosted, tmp_path, "wrong" if trouble == "secret" else SECRET)
    shopify = hosted.name == "shopify"
    cause = {
        "secret": "refused the client id and secret" if shopify else "cannot list resources",
        "permission": "write_draft_orders" if shopify else "Read/Write",
        "currency": "the store charges USD, but shop.yaml says EUR",
        "down": "the store answered 503",
    }
    assert result.exit_code == 1
    assert cause[trouble] in result.output
    assert contents(tmp_path) == before
    assert not hosted.webhooks


@only_shopify
def test_the_step_for_protected_customer_data_is_named(hosted, tmp_path):
    make_folder(tmp_path)
    hosted.protected_data, hosted.scopes = 0, []
    result = connect(hosted, tmp_path)
    assert (result.exit_code, hosted.webhooks) == (1, {})
    assert "Settings > Access requests" in result.output
    hosted.protected_data = 2
    assert "grant the app the scope read_shipping" in connect(hosted, tmp_path).output


@only_woocommerce
def test_another_stores_credentials_are_not_tried(hosted, tmp_path, monkeypatch, clock):
    make_folder(tmp_path)
    with WooCommerce(clock).serving() as former:
        for name, value in (former.settings() | {"bridge_secret": "the former's"}).items():
            monkeypatch.setenv(f"ZHANGGUI_{name.upper()}", value)
        assert connect(hosted, tmp_path).exit_code == 0
    assert not former.requests


def test_settings_must_be_whole_and_encrypted():
    with pytest.raises(ValidationError, match="it needs bridge_url, public_url, bridge_key, br"):
        Settings(bridge="shopify")
    with pytest.raises(ValidationError, match="must start with https://"):
        Settings(bridge_url="http://shop.example")


@pytest.mark.slow
def test_a_worker_without_a_store_loads_no_bridge(tmp_path):
    script = (
        "import sys, gateway.http.app, gateway.cli.main; gateway.http.app.worker();"
        "print([name for name in sys.modules if name.startswith('integrations.stores.')])"
    )
    run = [sys.executable, "-c", script]
    assert subprocess.check_output(run, cwd=tmp_path, env=clean_environment()).strip() == b"[]"


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_shop_yaml_is_amended_however_notepad_saved_it(tmp_path, encoding):
    path = tmp_path / "shop.yaml"
    path.write_text("name: 青禾百货旗舰店\ntax_included: true\n", encoding, newline="\r\n")
    write_profile(tmp_path, {"tax_included": "false"})
    assert path.read_text("utf-8") == "name: 青禾百货旗舰店\ntax_included: false\n"
