"""Publishes the shop folder whenever it is edited.

The reading is done by `zhanggui publish` in a process of its own, so that a large catalogue takes
neither time nor memory from the shoppers' turns.
"""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import structlog

from shop.files.formats.sheets import SUFFIXES

TRY_AGAIN = 75  # the exit status of a publication that failed through no fault of the folder

_PAUSE = 3  # seconds, so that a store that is away is not asked without cease
_ENDINGS = (".yaml", ".yml", "terms.txt", *SUFFIXES)  # not every .txt: one may be our own log
_PUBLISH = "from gateway.cli.shop.publish import publish; import typer; typer.run(publish)"

Fingerprint = dict[Path, tuple[int, ...]]

log = structlog.get_logger()


def fingerprint(folder: Path) -> Fingerprint:
    """Changes when a shop's file does. Editors' lock and swap files do not count."""
    found: Fingerprint = {}
    files = [path for path in folder.glob("*") if path.name.lower().endswith(_ENDINGS)]
    for path in (*files, *folder.glob("[Pp]olicies/*")):
        if not path.name.startswith((".", "~")):
            with suppress(OSError):  # removed just now, or a link to nowhere
                status = path.stat()
                found[path] = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return found


class FolderWatcher:
    """Waits until the files have stood still for one look, so as not to read half a save."""

    def __init__(self, folder: Path, publish: Callable[[], bool]) -> None:
        self._folder = folder
        self._publish = publish
        self._published = self._last = fingerprint(folder)

    def look(self) -> None:
        before, self._last = self._last, fingerprint(self._folder)
        if self._last == before != self._published and self._publish():
            self._published = before


def publish_apart() -> bool:
    """False if it should be tried again. The settings reach the command by the environment."""
    command = [sys.executable, "-P", "-X", "utf8", "-c", _PUBLISH]
    try:
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    except OSError as error:
        log.error("the edited shop folder could not be read", cause=str(error))
        return False
    if done.returncode == 0:
        log.info("the edited shop folder is published", outcome=done.stdout.strip())
        if warnings := done.stderr.strip():
            log.warning("the edited shop folder needs attention", cause=warnings)
    else:
        log.error("the edited shop folder is not published in full", cause=done.stderr.strip())
    if done.returncode == TRY_AGAIN:
        time.sleep(_PAUSE)
    return done.returncode != TRY_AGAIN


@contextmanager
def watching(watcher: FolderWatcher, every: float = 0.5) -> Iterator[None]:
    stopped = threading.Event()

    def run() -> None:
        while not stopped.wait(every):
            watcher.look()

    threading.Thread(target=run, name="watcher", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
