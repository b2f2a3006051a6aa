"""A model that is not served: prompts are written to a folder, and replies are read from it.

    system-<hash>.txt   a system part, stored once
    <hash>.prompt       the name of its system part's file, then the user part
    <hash>.reply        the model's reply, which you supply

Only readings are recorded. A rewording is cut short, so its template is sent.
"""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from agents.model.tokens import estimate_tokens
from tests.stand_ins.model import says

_HEX_RUN = re.compile(r"(?:[0-9a-f]|\[(?:contact|amount)\]){8,}")
_ID_LENGTH = 32


class Recording:
    """The `answer` of a stand-in server. `awaited` is a prompt's file that has no reply yet."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self.awaited: Path | None = None

    def __call__(self, handler: Any) -> None:
        messages = handler.body["messages"]
        system, user = (without_random_ids(message["content"]) for message in messages)
        reply = self._reply(system, user) if "response_format" in handler.body else None
        if reply is None:
            says("…", finish_reason="length")(handler)
        else:
            says(reply, tokens=estimate_tokens(system + user + reply))(handler)

    def _reply(self, system: str, user: str) -> str | None:
        shared = self._folder / f"system-{_digest(system)}.txt"
        prompt = f"System prompt: {shared.name}\n\n{user}\n"
        path = self._folder / f"{_digest(prompt)}.prompt"
        if (reply := path.with_suffix(".reply")).exists():
            return reply.read_text(encoding="utf-8")
        if self.awaited is None:  # a later prompt of this turn would depend on the missing reply
            shared.write_text(system, encoding="utf-8")
            path.write_text(prompt, encoding="utf-8")
            self.awaited = path
        return None


def without_random_ids(text: str) -> str:
    """Zeroes each id, even one whose digits the history has masked in part."""

    def zeroed(run: re.Match[str]) -> str:
        return "0" * _ID_LENGTH if len(run[0]) == _ID_LENGTH or "[" in run[0] else run[0]

    return _HEX_RUN.sub(zeroed, text)


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:12]
