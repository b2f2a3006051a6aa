"""The keys that sign quotes, and the secret that pseudonymises buyers' ids.

They are kept in the data folder or a setting. The store holds only a digest that identifies them.
"""

import hmac
import os
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from joserfc.jwk import OKPKey
from pydantic import AwareDatetime, Field, ValidationError

from blackboard.changes import Changes, Record
from blackboard.keys import Key, tag_of
from blackboard.store import Store
from settlement import Signer
from shop.clock import Clock
from shop.frozen import Frozen
from shop.keys.secret_file import secret_file

FILE = "keys.json"
SETTING = "ZHANGGUI_SIGNING_KEYS"

_OWNER = Key(tag_of("keyring"), "keyring")
_GRACE = timedelta(minutes=5)  # for clocks that differ, and a turn under way at the rotation


class WrongKeys(Exception):
    """The keys cannot be read, or are not those that the store's data was made with."""


class SigningKey(Frozen):
    kid: str
    x: str
    d: str = Field(repr=False)
    signs_from: AwareDatetime

    @classmethod
    def new(cls, signs_from: datetime) -> "SigningKey":
        key = OKPKey.generate_key("Ed25519")
        parts: dict[str, Any] = key.as_dict(private=True)
        return cls(kid=key.thumbprint(), x=parts["x"], d=parts["d"], signs_from=signs_from)

    def jwk(self) -> dict[str, str]:
        return {"crv": "Ed25519", "x": self.x, "d": self.d}


class Ring(Frozen):
    buyer_secret: str = Field(min_length=32, repr=False)  # never rotated
    keys: tuple[SigningKey, ...] = Field(min_length=1)  # newest first

    def in_use(self, now: datetime, lifetime: timedelta) -> tuple[SigningKey, ...]:
        """Return the signing key, then upcoming keys and those whose quotes may be live."""
        signing = next((key for key in self.keys if key.signs_from <= now), self.keys[-1])
        others = []
        for key in self.keys:
            if key is not signing:
                others.append(key)
            if key.signs_from + lifetime + _GRACE < now:
                break
        return signing, *others

    def rotated(self, now: datetime, lifetime: timedelta, delay: timedelta) -> "Ring":
        live = self.in_use(now, lifetime)
        keys = SigningKey.new(now + delay), *(key for key in self.keys if key in live)
        return self.model_copy(update={"keys": keys})


class _Owner(Frozen):
    ring: str
    kid: str
    signs_from: datetime


class Keyring:
    """Signs and verifies like `settlement.Signer`, and reloads the key file when it changes."""

    def __init__(
        self, data: Path, clock: Clock, lifetime: timedelta, setting: str | None = None
    ) -> None:
        self.path = None if setting else data / FILE
        self._clock = clock
        self._lifetime = lifetime
        self._seen: tuple[int, int] | None = None
        self._signing: tuple[tuple[SigningKey, ...], Signer] | None = None
        if setting:
            self._ring = _parsed(setting, SETTING)
        elif not (data / FILE).exists():
            ring = Ring(buyer_secret=secrets.token_urlsafe(32), keys=(SigningKey.new(clock()),))
            with suppress(FileExistsError):  # another worker was first, and its keys stand
                _write(ring, data / FILE, os.link)
        self._reread()
        self._keyed = hmac.new(self._ring.buyer_secret.encode(), digestmod="sha256")

    def sign(self, claims: Mapping[str, Any]) -> str:
        return self._signer().sign(claims)

    def verify(self, token: str) -> dict[str, Any]:
        return self._signer().verify(token)

    def jwks(self) -> dict[str, Any]:
        return self._signer().jwks()

    def pseudonym(self, buyer_id: str) -> str:
        return self._digest(f"buyer:{buyer_id}")

    def rotate(self, delay: timedelta = timedelta()) -> Ring:
        """Add a key that signs after `delay`. If the keys come from a setting, nothing is saved."""
        ring = self._current().rotated(self._clock(), self._lifetime, delay)
        if self.path:
            _write(ring, self.path, os.replace)
        return ring

    async def bind(self, store: Store, *, adopt: bool = False) -> None:
        """Bind the store to these keys.

        Raise WrongKeys if it is bound to others, unless `adopt`.
        """
        keys = self._current().keys
        ours = _Owner(ring=self._digest("ring"), kid=keys[0].kid, signs_from=keys[0].signs_from)
        place = self.path or SETTING

        def decide(records: list[Record], changes: Changes) -> None:
            found = records[0].value
            theirs = ours if adopt or found is None else _Owner.model_validate_json(found)
            if theirs.ring != ours.ring:
                raise WrongKeys(
                    f"{store.description} belongs to other signing keys than those in {place}. "
                    f"Give every machine the same {FILE}, or its text in {SETTING}. "
                    "If the keys are lost, run `zhanggui keys adopt`."
                )
            if theirs.signs_from <= ours.signs_from or theirs.kid in {key.kid for key in keys}:
                changes.put(_OWNER, ours.model_dump_json())
            elif theirs.signs_from <= self._clock():
                raise WrongKeys(
                    f"the keys in {place} are from before the last rotation: "
                    f"key {theirs.kid} is missing. Copy the newer keys to this machine."
                )

        await store.update([_OWNER], decide)

    def _digest(self, text: str) -> str:
        digest = self._keyed.copy()
        digest.update(text.encode())
        return digest.hexdigest()[:32]

    def _current(self) -> Ring:
        with suppress(OSError, WrongKeys):  # a mishap to the file must not stop a sale under way
            self._reread()
        return self._ring

    def _reread(self) -> None:
        if self.path:
            status = self.path.stat()
            if (seen := (status.st_ino, status.st_mtime_ns)) != self._seen:
                self._ring, self._seen = _parsed(self.path.read_bytes(), str(self.path)), seen

    def _signer(self) -> Signer:
        keys = self._current().in_use(self._clock(), self._lifetime)
        if self._signing is None or self._signing[0] != keys:
            self._signing = keys, Signer([key.jwk() for key in keys])
        return self._signing[1]


def _parsed(text: str | bytes, place: str) -> Ring:
    try:
        ring = Ring.model_validate_json(text)
        Signer([key.jwk() for key in ring.keys])
    except (ValidationError, ValueError):  # their messages would quote the secrets
        raise WrongKeys(f"{place} does not hold signing keys as {FILE} was written") from None
    return ring


def _write(ring: Ring, path: Path, move: Callable[[str, Path], None]) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with secret_file(path, move) as file:
        file.write(ring.model_dump_json().encode())
