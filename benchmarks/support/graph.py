"""A baseline: service, pricing and copywriter as a LangGraph graph with its SQLite checkpointer.

Its nodes call our classifier, engine, signer and filter, and do less than our agents: no stock,
no coupon use, no audit. They cache nothing. The graph writes one checkpoint a turn, which is its
cheapest durable setting.
"""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, TypedDict

from fastapi import FastAPI, Request
from joserfc.jwk import OKPKey
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, StateGraph

from agents.service.classifier import IntentClassifier
from benchmarks.support.bare import BareMessage
from compliance import AdFilter
from language.numbers.money import format_money
from settlement import Document, Signer, settle

JACKET = Document.model_validate(  # the demo's jacket, with the offers that a member gets
    {
        "currency": "CNY",
        "lines": [{"id": "jacket", "unit_price": 49900}],
        "layers": [{"id": "off"}, {"id": "every"}, {"id": "percent", "basis": "remaining"}],
        "promotions": [
            {"id": kind, "layer": kind, "kind": kind, "tiers": [{"from": least, "value": value}]}
            for kind, least, value in [
                ("off", 0, 3000),
                ("every", 30000, 5000),
                ("percent", 0, 500),
            ]
        ],
    }
)


class State(TypedDict, total=False):
    text: str
    intent: str
    quantity: int
    quote: dict[str, Any]
    reply: str


def team() -> Any:
    classifier, ads = IntentClassifier.load(), AdFilter()
    signer = Signer([OKPKey.generate_key("Ed25519").as_dict(private=True)])

    async def service(state: State) -> State:
        digits = re.match(r"\d+", state["text"])
        quantity = int(digits[0]) if digits else 1
        return {"intent": classifier.read(state["text"]).intent, "quantity": quantity}

    async def pricing(state: State) -> State:
        line = JACKET.lines[0].model_copy(update={"quantity": state["quantity"]})
        quote = settle(JACKET.model_copy(update={"lines": (line,)})).model_dump(mode="json")
        return {"quote": quote | {"token": signer.sign({"total": quote["total"]})}}

    async def copywriter(state: State) -> State:
        total = format_money(state["quote"]["total"], "CNY", "zh")
        return {"reply": ads.check(f"这件冲锋衣到手价 {total}。").rewrite}

    return StateGraph(State).add_sequence([service, pricing, copywriter]).add_edge(START, "service")


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Any]]:
    async with AsyncSqliteSaver.from_conn_string(os.environ["CHECKPOINTS"]) as saver:
        await saver.setup()  # which turns the write-ahead log on
        await saver.conn.execute("PRAGMA synchronous = NORMAL")
        yield {"graph": team().compile(checkpointer=saver)}


app = FastAPI(lifespan=lifespan)


@app.post("/v1/conversations/{conversation_id}/messages")
async def send(conversation_id: str, body: BareMessage, request: Request) -> dict[str, Any]:
    thread = {"configurable": {"thread_id": conversation_id}}
    return dict(await request.state.graph.ainvoke({"text": body.text}, thread, durability="exit"))
