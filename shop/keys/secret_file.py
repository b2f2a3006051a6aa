"""Writing a file that holds keys."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO


@contextmanager
def secret_file(path: Path, move: Callable[[str, Path], None] = os.link) -> Iterator[IO[bytes]]:
    """Yield a file that is written atomically, and is readable only by its owner.

    Raise FileExistsError if the path exists, unless `move` is `os.replace`.
    """
    with NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            move(draft.name, path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
