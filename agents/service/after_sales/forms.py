"""The form behind each request, built in or the shop's own, and what fills each of its slots."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

import yaml
from pydantic import TypeAdapter

from agents.after_sales import FiledRequest
from agents.commands import OrderRequest, OrderTopic
from shop.model.request_forms import ANY_LANGUAGE, INVOICE, RequestForm
from shop.model.shop import Shop

OWN: OrderTopic = "human.request"
TOPICS: dict[str, OrderTopic] = {
    "cancel": "order_change.cancel",
    "address": "order_change.address",
    "change": "order_change.other",
    "return": "return_refund.request",
    "exchange": "return_refund.request",
    "invoice": "invoice.request",
    "hurry": "order_status.hurry",
    "problem": "return_refund.problem",
    "progress": "return_refund.progress",
    "where": "order_status.where",
    "placed": "order_status.placed",
    "withdraw": "order_change.withdraw",
}
_KINDS: dict[str, str] = {topic: kind for kind, topic in reversed(TOPICS.items())}
_PREFIX = "request."  # of the kind, and the ticket's topic, of a shop's own request
_BUILT_IN = TypeAdapter(dict[str, RequestForm]).validate_python(
    yaml.load(files(__package__).joinpath("forms.yaml").read_bytes(), yaml.CBaseLoader)
)


@dataclass(frozen=True, slots=True)
class Form:
    kind: str
    spec: RequestForm

    @property
    def topic(self) -> str:
        """That of its ticket."""
        return TOPICS.get(self.kind, self.kind)

    @property
    def title(self) -> dict[str, str]:
        usual = _BUILT_IN[self.kind].title if self.kind in _BUILT_IN else None
        return self.spec.title or usual or {ANY_LANGUAGE: self.kind.removeprefix(_PREFIX)}


def kind_of(request: OrderRequest) -> str:
    """Return a key of `TOPICS`, or `request.<name>` for one of the shop's own."""
    if request.topic == OWN:
        return own_kind(request.form)
    return kind_from(request.topic, request.details)


def kind_of_filed(filed: FiledRequest) -> str:
    return filed.change.kind if filed.change else kind_from(filed.topic, filed.details)


def own_kind(name: str) -> str:
    return name if name == INVOICE else _PREFIX + name


def request_of(kind: str, **fields: object) -> OrderRequest:
    """Return a request of this kind."""
    form = "" if kind in TOPICS else kind.removeprefix(_PREFIX)
    request = OrderRequest.model_validate({"topic": TOPICS.get(kind, OWN), "form": form} | fields)
    return request.with_details(remedy="exchange") if kind == "exchange" else request


def form_of(kind: str, shop: Shop) -> Form:
    """Return the form. One that the shop has removed since asks for nothing."""
    own = kind == INVOICE or kind.startswith(_PREFIX)
    spec = shop.profile.requests.get(kind.removeprefix(_PREFIX)) if own else None
    return Form(kind, spec or _BUILT_IN.get(kind) or RequestForm())


def kind_from(topic: str, details: Mapping[str, object]) -> str:
    """Return the kind of a request or a ticket with this topic and these details."""
    kind = _KINDS.get(topic, topic)
    return "exchange" if kind == "return" and details.get("remedy") == "exchange" else kind
