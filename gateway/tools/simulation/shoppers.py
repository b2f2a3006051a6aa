"""One scripted visit, made over HTTP as a storefront would make it."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from importlib.resources import files
from random import Random
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

import yaml

from coordinator.experiments.observations import SIMULATED
from shop.model.shop import Shop

if TYPE_CHECKING:
    from httpx2 import Client

_MEMBERS, _REGRETS = 0.3, 0.1  # the shares of buyers with a tag, and of orders cancelled


def _scripts() -> list[dict[str, Any]]:
    return list(yaml.safe_load(files(__package__).joinpath("scripts.yaml").read_bytes()))


@dataclass
class Crowd:
    api: "Client"
    shop: Shop
    chance: Random
    ordering: bool
    done: Counter[str] = field(default_factory=Counter)
    scripts: list[dict[str, Any]] = field(default_factory=_scripts)

    def __post_init__(self) -> None:
        self._pages = [product.id for product in self.shop.products.values() if product.listed]

    def visit(self) -> None:
        chance, profile = self.chance, self.shop.profile
        (script,) = chance.choices(self.scripts, [each["weight"] for each in self.scripts])
        buyer_id = f"{SIMULATED}{secrets.token_hex(6)}"  # the mark that keeps it out of evidence
        if profile.buyer_tags and chance.random() < _MEMBERS:
            tags = [chance.choice(list(profile.buyer_tags))]
            self._call("PUT", f"/v1/buyers/{quote(buyer_id)}", tags=tags)
        page = chance.choice(self._pages) if self._pages else None
        chat = self._call("POST", "/v1/conversations", buyer_id=buyer_id, product_id=page)
        offer = None
        for text in script.get(profile.language, script["en"]):
            offer = self._say(chat["id"], text) or offer
        self.done["shoppers"] += 1
        if chance.random() < script["buys"] and offer and self.ordering:
            offer = self._choose(chat["id"], offer)
            if offer and not offer["unchosen"]:
                self._order(buyer_id, offer["token"])

    def _say(self, chat_id: str, text: str) -> Any:
        """The reply's quote, if it has one."""
        path = f"/v1/conversations/{chat_id}/messages"
        turn = self._call("POST", path, message_id=secrets.token_hex(6), text=text)
        self.done["turns"] += turn["status"] == "answered"
        return turn["quote"]

    def _choose(self, chat_id: str, offer: Any) -> Any:
        """The quote after one answer for each of its unchosen options."""
        for _ in offer["unchosen"]:
            if offer and offer["unchosen"]:
                offer = self._say(chat_id, self.chance.choice(offer["unchosen"][0]["values"]))
        return offer

    def _order(self, buyer_id: str, token: str) -> None:
        order = {"order_id": buyer_id, "buyer_id": buyer_id, "quote_token": token}
        answer = self.api.post("/v1/orders", json=order)
        if answer.status_code == 409:  # sold out meanwhile, say
            return
        answer.raise_for_status()
        regrets = self.chance.random() < _REGRETS
        for status in ("paid", "cancelled") if regrets else ("paid",):
            self._call("PUT", f"/v1/orders/{quote(buyer_id)}", status=status)
        self.done["orders"] += 1

    def _call(self, method: str, path: str, **body: Any) -> Any:
        return self.api.request(method, path, json=body).raise_for_status().json()
