"""The manual's links lead somewhere, and its commands work as written."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
import typer

from gateway.cli.main import app
from gateway.settings import Settings
from tests.programs import program
from tests.servers import COMMAND, clean_environment, serving

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def scripts(page):
    return re.findall(r"```(?:sh|console)\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def commands(page):
    lines = re.findall(r"^(?:\$ )?zhanggui (.*)", "".join(scripts(page)), re.MULTILINE)
    return [shlex.split(line.removesuffix("\\"), comments=True) for line in lines]


def run(folder, arguments):
    options = {"cwd": folder, "env": clean_environment(), "capture_output": True, "text": True}
    done = subprocess.run([COMMAND, *arguments], input="", **options)
    assert done.returncode == 0, done.stdout + done.stderr


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}


@each_page
def test_every_command_and_flag_shown_exists(page):
    for words in commands(page):
        command = typer.main.get_command(app)
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {spelling for parameter in command.params for spelling in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags


def test_every_setting_is_documented():
    manual = "".join(page.read_text() for page in PAGES)
    unnamed = [n for n in Settings.model_fields if not re.search(rf"[`_ ]{n.upper()}\b", manual)]
    assert unnamed == []


def test_the_two_readmes_are_in_step():
    def skeleton(name):
        links = re.findall(r"\]\((docs/.*?)\)", (ROOT / name).read_text())
        return links, [re.sub(r" +#.*", "", script) for script in scripts(name)]

    assert skeleton("README.md") == skeleton("README.zh.md")


@pytest.mark.slow
def test_from_an_export_to_a_served_shop_and_its_backup(tmp_path):
    rows = "Handle,Title,Variant Price\nlinen-shirt,Linen Shirt,48.00\n"
    (tmp_path / "products.csv").write_text(rows)
    *setting_up, serve = commands("README.md")
    for arguments in setting_up:
        run(tmp_path, arguments)
    with serving(tmp_path, *serve[1:]) as api:
        turn = api.say(api.open_chat(product_id="linen-shirt"), "How much is this?").json()
        assert "$48.00" in turn["reply"]["text"]
        (tmp_path / "zhanggui-data").symlink_to("data")
        for arguments in commands("docs/upgrades.md"):
            run(tmp_path, arguments)
    assert (tmp_path / "restored/store.sqlite").exists()


@pytest.mark.slow
def test_the_readmes_request(tmp_path):
    program("curl"), program("jq")
    [script] = [script for script in scripts("README.md") if "curl" in script]
    with serving(tmp_path) as api:
        script = script.replace("http://127.0.0.1:8000", api.url)
        reply = subprocess.check_output(["sh", "-ec", script], env=clean_environment(no_proxy="*"))
    assert b'"total":41900' in reply
