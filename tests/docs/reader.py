"""Somebody who follows a page of the manual from top to bottom, in a folder of their own."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, chdir
from pathlib import Path

from typer.testing import CliRunner

from gateway.cli.main import app
from shop.files.folder import DEMO
from tests.docs.manual import assert_shown
from tests.support.servers import clean_environment, serving

_PROMPT = re.compile(r"^([$>]) ((?:.*\\\n)*.*\n)", re.MULTILINE)


class Reader(ExitStack):
    """`my-shop` starts as a copy of the demo shop, and `demo` serves as 127.0.0.1:8000."""

    def __init__(self, examples, folder, demo):
        super().__init__()
        self.examples, self.folder, self.shop = examples, folder, folder / "my-shop"
        self.stand_ins = {"http://127.0.0.1:8000": demo.url}  # for what the page makes up
        self.environment = clean_environment(
            PATH=os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()]),
            ZHANGGUI_PORT=str(demo.base_url.port),
            CURL_HOME=str(folder),
            no_proxy="*",
        )
        self.write(".curlrc", "fail-with-body")
        shutil.copytree(DEMO, self.shop)

    def follow(self, until=None, typing=""):
        """Does as each example says, up to the first in the language `until`."""
        while self.examples and self.examples[0].language != until:
            language, text, file = self.examples.pop(0)
            match language, file:
                case "sh", None:
                    self._run_script(text, typing)
                case "console", None:
                    self._replay(text)
                case "python", None:
                    self._run_python(text)
                case "diff", str():
                    self._patch(file, text)
                case "dotenv", str():
                    self.write(file, self.pointed_here(text))
                case "yaml" | "csv", str() if "/" not in file:
                    self._put_in_shop(file, text)
                case _, str():
                    self.write(file, text)
                case _:
                    raise AssertionError(f"nothing runs this {language} example:\n{text}")

    def take(self, language):
        """The next example, for a test to try in a way of its own."""
        example = self.examples.pop(0)
        assert example.language == language
        return example.text

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, "utf-8")

    def pointed_here(self, text):
        """No example may reach a server that the test did not start."""
        for written, stand_in in self.stand_ins.items():
            text = text.replace(written, stand_in)
        for address in re.findall(r"\w+://\S+", text):
            assert address.startswith(tuple(self.stand_ins.values())), f"no stand-in: {address}"
        return text

    def _run(self, *command, typing="", check=True):
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            input=typing,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            start_new_session=True,  # or a secret would be asked for on the developer's terminal
        )
        assert not (check and done.returncode), f"{command[-1]}\n{done.stdout}{done.stderr}"
        return done

    def _zhanggui(self, *arguments, typing=""):
        """In this process, which saves over a second of imports on each command."""
        with chdir(self.folder):
            done = CliRunner().invoke(
                app, arguments, input=typing, env=self.environment, catch_exceptions=False
            )
        assert done.exit_code == 0, done.output
        return done.stdout

    def _run_script(self, text, typing):
        script, serves, flags = self.pointed_here(text).partition("zhanggui serve")
        lines = script.replace("\\\n", "").splitlines()
        if all(re.fullmatch(r"zhanggui [^$|<>;&]*", line) for line in lines):
            for line in lines:
                self._zhanggui(*shlex.split(line, comments=True)[1:], typing=typing)
        else:
            self._run("sh", "-ec", script, typing=typing)
        if serves:
            self.served = self.enter_context(serving(self.folder, *shlex.split(flags)))

    def _replay(self, text):
        """`$` starts a command, and `>` what is typed into it. The rest is what it prints."""
        lines = _PROMPT.findall(text)
        script = "".join(line for prompt, line in lines if prompt == "$")
        typing = "".join(line for prompt, line in lines if prompt == ">")
        done = self._run("sh", "-ec", self.pointed_here(script), typing=typing, check=False)
        shown = _PROMPT.sub(lambda line: line[0] if line[1] == ">" else "", text)
        assert shown, "a console example shows what is printed"
        assert_shown(shown, done.stdout + done.stderr)

    def _run_python(self, text):
        if printed := self._run(sys.executable, "-c", self.pointed_here(text)).stdout:
            assert printed == self.take("text")

    def _patch(self, file, diff):
        text = (self.folder / file).read_text("utf-8")
        for kept, added in re.findall(r"^ (.*\n)\+(.*\n)", diff, re.MULTILINE):
            assert kept in text
            text = text.replace(kept, kept + added)
        self.write(file, text)

    def _put_in_shop(self, file, text):
        if file == "shop.yaml":  # pages show only the lines to add, or a setting to replace
            replaced = rf"(?m)^{text.partition(':')[0]}:.*\n(?: .*\n)*"
            text = re.sub(replaced, "", (self.shop / file).read_text("utf-8")) + text
        (self.shop / file).write_text(text, "utf-8")
        report = json.loads(self._zhanggui("check", "my-shop", "--json"))
        # Offers that stack to under one of the demo's floors are no fault of the example.
        warnings = [w for w in report["warnings"] if w.startswith(file) and "can take" not in w]
        assert not warnings, warnings
        if file == "tests.yaml":
            self._zhanggui("test", "my-shop")
