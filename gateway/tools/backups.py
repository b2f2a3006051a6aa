"""A backup file: gzipped JSON Lines, a header with the keys and then the whole store."""

import gzip
import zlib
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from blackboard import archive
from blackboard.opening import FORMAT, check_format, open_store
from gateway.settings import Settings
from shop.clock import system_clock
from shop.keys.keyring import FILE, SETTING
from shop.keys.secret_file import secret_file
from shop.live import LiveShop


class BadBackup(Exception):
    pass


class BackupHeader(BaseModel):
    format: int
    made_at: datetime
    signing_keys: str
    api_key: str | None = None  # only one that Zhanggui made; a setting is the merchant's to keep


async def back_up(settings: Settings, path: Path) -> int:
    """Write a snapshot and return how many items it holds. A failure leaves no file."""
    folder = settings.data_folder
    keys = _setting(settings) or _read(folder / FILE)
    if keys is None:
        raise BadBackup(f"{folder} holds no keys: give the --shop and --data of `serve`")
    if path.exists():
        raise BadBackup(f"{path} exists, and a backup never overwrites")
    made_at, api_key = system_clock(), _read(folder / "api-key")
    header = BackupHeader(format=FORMAT, made_at=made_at, signing_keys=keys, api_key=api_key)
    async with await open_store(folder, settings.store_url) as store:
        await LiveShop(store).fresh()  # an empty store is a wrong flag, not a backup
        count = 0
        with secret_file(path) as file, gzip.open(file, "wb", compresslevel=5) as lines:
            lines.write(header.model_dump_json().encode() + b"\n")
            async for line in archive.dump(store):
                lines.write(line + b"\n")
                count += 1
    return count


async def restore(settings: Settings, path: Path) -> int:
    header = _checked(path)
    folder = settings.data_folder
    present = _setting(settings) or _read(folder / FILE)
    if present not in (None, header.signing_keys):
        place = SETTING if settings.signing_keys else folder / FILE
        raise BadBackup(f"{place} holds other signing keys than the backup; use another --data")
    async with await open_store(folder, settings.store_url, restoring=True) as store:
        with gzip.open(path) as lines:
            next(lines)
            count = await archive.load(store, archive.parse(lines), system_clock() - header.made_at)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, text in ((FILE, header.signing_keys), ("api-key", header.api_key)):
            if text is not None and not (folder / name).exists():
                with secret_file(folder / name) as file:
                    file.write(text.encode())
    return count


def _checked(path: Path) -> BackupHeader:
    """Reads the file to its end, so that a damaged one is refused before anything is written."""
    try:
        with gzip.open(path) as lines:
            header = BackupHeader.model_validate_json(next(lines, b""))
            check_format(header.format, str(path))
            for _ in archive.parse(lines):
                pass
    except (EOFError, ValueError, gzip.BadGzipFile, zlib.error) as error:
        raise BadBackup(f"{path} is damaged, or is not a Zhanggui backup") from error
    return header


def _setting(settings: Settings) -> str | None:
    return None if settings.signing_keys is None else settings.signing_keys.get_secret_value()


def _read(path: Path) -> str | None:
    return path.read_text().strip() if path.exists() else None
