"""Input of a given size for each limit of files and settlement, and the product's reading of it.

`python -m tests.support.limit_inputs WHAT SIZE ...` tries each pair in a process that is capped in
memory and CPU time.
"""

import json
import os
import resource
import sys
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from typer.testing import CliRunner

from agents.memory.chat_exports import read_export
from compliance.truth.facts import Facts, Fault
from compliance.truth.guard import judge
from gateway.cli.main import app
from settlement import settle
from shop.files.folder import read_folder
from shop.files.formats.markup import plain_text
from shop.files.formats.yaml_file import read_yaml
from shop.files.problems import BadFile
from shop.parsing.values import parse_id, parse_money
from shop.promotions.grammar.parser import read_rule
from tests.settlement.carts import document, line, promotion

MEMORY, CPU_SECONDS = 512 * 2**20, 60
SHOP = "id: s\nname: s\ncurrency: CNY\nlanguage: zh\ntimezone: Asia/Shanghai\n"
HEADER = "name,price\n"


def saved(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(name)


def hollow(name, size):
    os.truncate(saved(name, ""), size)
    return Path(name)


def packed(name, part, size):
    archive = zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open(part, "w") as file:
        for start in range(0, size, 2**20):
            file.write(b" " * min(2**20, size - start))
    return Path(name)


def in_folder(path):
    saved("shop.yaml", SHOP)
    if path.stem != "catalog":
        saved("catalog.csv", HEADER + "a,5\n")
    if errors := read_folder(Path.cwd()).errors:
        raise BadFile(*errors)


def catalog(text):
    in_folder(saved("catalog.csv", text))


def yaml(text):
    read_yaml(saved("a.yaml", text))


def aliased(characters):
    return f"[&a {'x' * 1000}{', *a' * (characters // 1000 - 1)}, '{'x' * (characters % 1000)}']"


def description(characters):
    if len(plain_text("x" * characters)) < characters:
        raise ValueError("cut short")


def draft(text):
    if Fault(0, len(text), "unreadable") in judge(text, Facts(language="en")):
        raise ValueError("unreadable")


def cart(*promotions, lines=None, **more):
    settle(document(lines or [line("A", 100)], *promotions) | more)


def off(name, tiers=1):
    return promotion(name, "off") | {"tiers": [{"from": n, "value": 1} for n in range(tiers)]}


def formula(source):
    cart(promotion("p", "formula", formula=source))


def command(path):
    if (result := CliRunner().invoke(app, ["settle", "--json", str(path)])).exit_code:
        raise ValueError(result.output)


def padded(characters):
    return json.dumps(document([line("A", 1)]))[:-1].ljust(characters - 1) + "}"


# What the table calls a limit: words of its refusal, and how to try it.
EXACT = {
    "a sheet's columns": ("columns", lambda n: catalog("name,price" + "," * (n - 2) + "\na,5")),
    "a YAML, Markdown or text file": ("MB", lambda n: yaml("#" * n)),
    "YAML's text, with aliases expanded": ("aliases", lambda n: yaml(aliased(n))),
    "nesting in YAML": ("nested", lambda n: yaml("[" * n + "a" + "]" * n)),
    "a description or answer": ("cut short", description),
    "an id in a sheet": ("at most", lambda n: parse_id("x" * n)),
    "an amount in a sheet or an offer": ("too large", lambda n: parse_money(str(n), "JPY")),
    "an offer's wording": ("at most", lambda n: read_rule("立减5".ljust(n), "CNY")),
    "a promotion's code": (
        "a code has",
        lambda n: in_folder(saved("promotions.yaml", f"- {{offer: 立减1, code: {'A' * n}}}")),
    ),
    "a document's lines": ("at most", lambda n: cart(lines=[line(str(i), 1) for i in range(n)])),
    "its promotions": ("at most", lambda n: cart(*(off(str(i)) for i in range(n)))),
    "its layers": ("at most", lambda n: cart(layers=[{"id": str(i)} for i in range(n)])),
    "tiers in a promotion": ("at most", lambda n: cart(off("p", n))),
    "tags in a list": ("at most", lambda n: cart(buyer_tags=["t"] * n)),
    "an id or a tag": ("at most", lambda n: cart(buyer_tags=["t" * n])),
    "units in a line": ("quantity", lambda n: cart(lines=[line("A", 1, quantity=n)])),
    "any amount, and the cart's sum": (
        "sum",
        lambda n: cart(lines=[line("A", n - 1), line("B", 1)]),
    ),
    "a formula": ("longer", lambda n: formula("1".ljust(n))),
    "a formula's syntax tree": ("nodes", lambda n: formula(f"max({'1,' * (n - 3)})")),
    "one document in it": ("is over", lambda n: command(saved("a.json", padded(n)))),
    "a model's draft": ("unreadable", lambda n: draft(("so good, " * n)[:n])),
    "a draft's run without punctuation": (
        "unreadable",
        lambda n: draft(("it is a warm coat " * n)[:n]),
    ),
}
# Reading all that these allow is a benchmark's work. Their refusals state the figure.
LARGE = {
    "a sheet": lambda n: in_folder(hollow("catalog.csv", n)),
    "a sheet's rows": lambda n: catalog("title\n" * 29 + HEADER + "a,5\n" * n),
    "a sheet's cells": lambda n: catalog(HEADER + "," * (n - 1) + "a"),
    "a workbook, unpacked": lambda n: in_folder(packed("catalog.xlsx", "xl/workbook.xml", n)),
    "YAML's values, with aliases expanded": lambda n: yaml(
        f"[&a [{'a,' * 999}]{',*a' * (n // 1000 - 1)}, b]"
    ),
    "a chat export, packed or unpacked": lambda n: read_export(packed("chat.zip", "chat.txt", n)),
    "a file for `zhanggui settle`": lambda n: command(hollow("a.json", n)),
}
TRIALS = {what: attempt for what, (_, attempt) in EXACT.items()} | LARGE


def outcome(what, size):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        try:
            TRIALS[what](size)
        except (BadFile, ValueError) as refusal:
            return f"refused: {refusal}"
    return "accepted"


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    for what, size in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
        print(json.dumps([what, int(size), outcome(what, int(size))]), flush=True)
