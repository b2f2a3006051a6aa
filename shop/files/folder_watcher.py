"""Publishes the shop folder whenever it is edited.

The reading is done by `zhanggui publish` in a process of its own, so that a large catalogue takes
neither time nor memory from the shoppers' turns.
"""

import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import structlog
import watchfiles

from shop.files.formats.sheets import SUFFIXES

TRY_AGAIN = 75  # the exit status of a publication that failed through no fault of the folder

SETTLE_SECONDS = 0.5  # for which the files must stay unchanged before they are read
RESCAN_SECONDS = 1.0  # a network mount, a link's target and a replaced folder send no events
RETRY_SECONDS = 3.0
_ENDINGS = (".yaml", ".yml", "terms.txt", *SUFFIXES)  # not every .txt: one may be our own log

Fingerprint = dict[Path, tuple[int, ...]]

log = structlog.get_logger()


def fingerprint(folder: Path) -> Fingerprint:
    """Return the state of each of the shop's files, without editors' lock and swap files."""
    found: Fingerprint = {}
    files = [path for path in folder.glob("*") if path.name.lower().endswith(_ENDINGS)]
    for path in (*files, *folder.glob("[Pp]olicies/*")):
        if not path.name.startswith((".", "~")):
            with suppress(OSError):  # removed just now, or a link to nowhere
                status = path.stat()
                found[path] = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return found


class FolderWatcher:
    """Calls `publish` after each edit, and again for as long as it returns False.

    An event only prompts a comparison of fingerprints, so a lost or irrelevant one does no harm.
    """

    def __init__(self, folder: Path, publish: Callable[[], bool]) -> None:
        self._folder = folder
        self._publish = publish
        self._published = fingerprint(folder)
        self._stopped = threading.Event()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Watch in a thread. Edits made since the watcher was built count too."""
        thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._stopped.set()
            thread.join(1)  # time to leave watchfiles; a publication is not waited for

    def _run(self) -> None:
        try:
            for _ in watchfiles.watch(
                self._folder,
                *self._folder.glob("[Pp]olicies"),
                recursive=False,  # the folder may hold the data folder, or a virtual environment
                watch_filter=None,
                step=100,
                rust_timeout=int(RESCAN_SECONDS * 1000),
                yield_on_timeout=True,
                stop_event=self._stopped,
            ):
                self._publish_if_edited()
                if self._stopped.is_set():
                    return
        except (OSError, RuntimeError) as error:  # such as the system's limit on watches
            log.warning("the shop folder is polled, as it cannot be watched", cause=str(error))
        while not self._stopped.wait(RESCAN_SECONDS):
            self._publish_if_edited()

    def _publish_if_edited(self) -> None:
        seen = fingerprint(self._folder)
        if seen == self._published or self._stopped.wait(SETTLE_SECONDS):
            return
        if fingerprint(self._folder) != seen:  # still being written
            return
        if self._publish():
            self._published = seen
        else:
            self._stopped.wait(RETRY_SECONDS)


def publish_in_subprocess(command: Sequence[str]) -> bool:
    """Run the command and log its outcome. Return False if it should be tried again."""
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
    return done.returncode != TRY_AGAIN
