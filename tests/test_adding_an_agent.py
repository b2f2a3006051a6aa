import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from tests.servers import COMMAND, clean_environment

ROOT = Path(__file__).parents[1]


@pytest.mark.slow
def test_the_page_alone_is_enough(tmp_path):
    page = (ROOT / "docs/adding-an-agent.md").read_text()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for package in project["tool"]["importlinter"]["root_packages"]:
        shutil.copytree(ROOT / package, tmp_path / package)

    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", page, re.MULTILINE | re.DOTALL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    wiring = tmp_path / re.search(r"In `(\S+\.py)`", page)[1]
    for kept, added in re.findall(r"```diff\n (.*\n)\+(.*\n)```", page):
        assert kept in wiring.read_text()
        wiring.write_text(wiring.read_text().replace(kept, kept + added))

    command, message, reply = re.search(r"\$ zhanggui (.*)\n> (.*)\n…(.*)…", page).groups()
    done = subprocess.run(
        [COMMAND, *command.split()],
        input=message,
        env=clean_environment(PYTHONPATH=str(tmp_path)),
        capture_output=True,
        text=True,
        check=True,
    )
    assert reply in done.stdout
