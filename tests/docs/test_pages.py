"""What the manual names exists: pages, files, commands, routes and settings."""

import re
from functools import cache

import pytest
import typer

from gateway.cli.main import app
from gateway.http.app import create_app
from gateway.settings import Settings
from tests.docs.manual import PAGES, ROOT, examples, text_of

each_page = pytest.mark.parametrize("page", PAGES)


def quoted(pattern, page):
    return re.findall(f"`{pattern}`", text_of(page))


@cache
def routes():
    paths = create_app(Settings()).openapi()["paths"]
    return [
        re.sub(r"\{\w+\}", "[^/]+", f"{method.upper()} {path}")
        for path in paths
        for method in paths[path]
    ]


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = PAGES[page].parent / path if path else PAGES[page]
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target.name).lower(), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}


@each_page
def test_the_source_files_named_exist(page):
    made = {example.file for example in examples(page)}
    for path in set(quoted(r"(\w+/[\w/*.-]*)", page)) - made - {"deploy/.env"}:
        if (ROOT / path.partition("/")[0]).is_dir():
            assert any(ROOT.glob(path)), path


@each_page
def test_the_commands_and_flags_named_exist(page):
    for line in quoted("zhanggui ([^`]+)", page):
        command, words = typer.main.get_command(app), re.findall(r"[\w-]+", line)
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {spelling for parameter in command.params for spelling in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= flags


@each_page
def test_the_routes_named_exist(page):
    for request in quoted(r"([A-Z]+ /v1/[^`?]*)[^`]*", page):
        assert any(re.fullmatch(route, request) for route in routes()), request


def test_every_setting_is_documented():
    manual = "".join(map(text_of, PAGES))
    unnamed = [n for n in Settings.model_fields if not re.search(rf"[`_ ]{n.upper()}\b", manual)]
    assert unnamed == []


@each_page
def test_the_settings_named_exist_and_have_the_defaults_shown(page):
    fields = {name.upper(): field for name, field in Settings.model_fields.items()}
    assert set(quoted(r"ZHANGGUI_(\w+)", page)) - {"URL"} <= set(fields)  # an example's own
    for name, shown in re.findall(
        r"^\| `(?:ZHANGGUI_)?([A-Z_]+)`[^|]*\| ([\d.]+) \|", text_of(page), re.M
    ):
        assert fields[name].default == float(shown), name


def test_the_readme_leads_to_every_page():
    assert set(re.findall(r"\(docs/([\w.-]+\.md)", text_of("README.md"))) == {
        page for page in PAGES if PAGES[page].parent != ROOT
    }


@pytest.mark.parametrize("name", ["README", "tutorial"])
def test_a_translation_has_the_same_links_and_examples(name):
    def skeleton(page):
        links = re.findall(rf"\]\((?!{name}\.|[./]*README)(.*?)\)", text_of(page))
        links = [link.replace(".zh.png", ".png") for link in links]
        links = [re.sub(r"\.(en|zh)\.png$", ".png", link) for link in links]
        return links, [(example.language, example.file) for example in examples(page)]

    assert skeleton(f"{name}.md") == skeleton(f"{name}.zh.md")
