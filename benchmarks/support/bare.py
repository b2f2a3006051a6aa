"""The baseline of every turn: a bare FastAPI route with one Redis read and one compare-and-set."""

import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Request
from pydantic import BaseModel
from redis.asyncio import Redis

COMPARE_AND_SET = """
if (redis.call("GET", KEYS[1]) or "") ~= ARGV[1] then return 0 end
redis.call("SET", KEYS[1], ARGV[2])
return 1
"""


class BareMessage(BaseModel):
    message_id: str
    text: str


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Any]]:
    async with Redis.from_url(os.environ["REDIS_URL"], decode_responses=True) as redis:
        yield {"redis": redis, "swap": redis.register_script(COMPARE_AND_SET)}


app = FastAPI(lifespan=lifespan)


@app.post("/v1/conversations/{conversation_id}/messages")
async def send(conversation_id: str, body: BareMessage, request: Request) -> dict[str, Any]:
    key = f"bare:{conversation_id}"
    before = await request.state.redis.get(key) or ""
    version = json.loads(before)["version"] + 1 if before else 1
    await request.state.swap([key], [before, json.dumps({"version": version, "text": body.text})])
    return {"status": "answered", "version": version}
