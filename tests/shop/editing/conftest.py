from copy import deepcopy
from itertools import count

import pytest

from tests.support.servers import KEY
from tests.support.small_shop import small_shop
from tests.support.visitors import visitor

FILES = {
    "promotions": """
        - {id: big, offer: 满200减20}
        - {name: 新客券, offer: 立减5, code: HELLO, total: 10}
        """,
    "shipping": "- {fee: 8, free_from: 99}\n- {to: 新疆, fee: 20}",
}
FAQ = "question,answer\n能开发票吗,可以开电子发票。\n多久发货,当天发货。\n"


class Console:
    """The console's requests, as its pages make them."""

    _keys = count()

    def __init__(self, services, token=KEY):
        self.services = services
        self.http = visitor(services, token=token)

    async def get(self, path, **query):
        return (await self.http.get(f"/v1/console/shop/{path}", params=query)).json()

    async def form(self, subject, name=""):
        return await self.get("form", subject=subject, id=name)

    async def send(self, subject, name, seen, value, **more):
        body = {"subject": subject, "id": name, "seen": seen, "value": value}
        body |= {"key": str(next(self._keys))} | more
        return await self.http.post("/v1/console/shop/edits", json=body)

    async def change(self, subject, name, fields, seen=None, **more):
        """`fields` are by dotted path."""
        seen = seen or await self.form(subject, name)
        value = deepcopy(seen or {})
        for path, text in fields.items():
            *steps, last = path.split(".")
            within = value
            for step in steps:
                within = within[int(step)] if step.isdigit() else within.setdefault(step, {})
            within[last] = text
        return await self.send(subject, name, seen, value, **more)

    async def saved(self, subject, name, fields):
        answer = await self.change(subject, name, fields)
        assert answer.status_code == 200, answer.text
        return answer.json()["edit"]

    async def undo(self, edit, **body):
        return await self.http.post(f"/v1/console/shop/edits/{edit['id']}/undo", json=body)

    async def total(self, product_id, variant_id="default", quantity=1, **more):
        line = {"product_id": product_id, "variant_id": variant_id, "quantity": quantity}
        answer = await self.http.post("/v1/desk/previews", json={"lines": [line], **more})
        return sum(each["paid"] for each in answer.raise_for_status().json()["lines"])


@pytest.fixture
def folder(tmp_path):
    """`folder(**changes)` writes the shop's folder, and returns its shop."""

    def write(faq=FAQ, **changes):
        (tmp_path / "shop").mkdir(exist_ok=True)
        (tmp_path / "shop/faq.csv").write_text(faq, "utf-8")
        return small_shop(tmp_path / "shop", **FILES | changes)

    return write


@pytest.fixture
def open_console(wire, folder, tmp_path):
    async def opened(shop=None, at=tmp_path / "shop", **settings):
        services = await wire(shop or folder(), api_key=KEY, **settings)
        services.settings.shop = at
        return Console(services)

    return opened


@pytest.fixture
async def console(open_console):
    return await open_console()
