"""Text similarity: by character n-grams, or by an embeddings endpoint if one is set."""

import asyncio
import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import mul

import httpx2
from pydantic import BaseModel

from agents.agent import Turn
from agents.memory.situations import gist
from agents.model.breaker import CircuitBreaker
from agents.model.model import waiting
from agents.model.provider import ModelFailed

_CACHE_SIZE = 1000  # vectors of approved lines, in each worker


def by_ngrams(query: str, texts: Sequence[str]) -> list[float]:
    asked = _ngrams(query)
    return [sum(w * _ngrams(text).get(gram, 0) for gram, w in asked.items()) for text in texts]


@lru_cache(maxsize=_CACHE_SIZE)
def _ngrams(text: str) -> dict[str, float]:
    """Return a unit vector of Chinese unigrams and bigrams, and other words' trigrams."""
    grams: Counter[str] = Counter()
    for word in re.findall(r"[一-鿿]+|[^\W一-鿿]+", gist(text)):
        padded, sizes = (word, (1, 2)) if "一" <= word[0] <= "鿿" else (f" {word} ", (3,))
        grams.update(padded[at : at + n] for n in sizes for at in range(len(padded) - n + 1))
    length = math.hypot(*grams.values())
    return {gram: count / length for gram, count in grams.items()}


class _Vector(BaseModel):
    index: int
    embedding: list[float]


class _EmbeddingsReply(BaseModel):
    data: list[_Vector]


class Embeddings:
    """A client of any OpenAI-compatible `/embeddings`, bound by the turn's model deadline."""

    def __init__(self, model: str, base_url: str | None, key: str, breaker: CircuitBreaker) -> None:
        self._model = model
        self._breaker = breaker
        headers = {"Authorization": f"Bearer {key}"}
        url = "https://api.openai.com/v1" if base_url is None else base_url
        self._client = httpx2.AsyncClient(base_url=url, headers=headers, timeout=None)
        self._known: dict[str, list[float]] = {}

    async def compare(self, turn: Turn, query: str, texts: Sequence[str]) -> list[float] | None:
        """Return the query's cosine similarity to each text, or None if the endpoint fails."""
        vectors = {text: self._known[text] for text in texts if text in self._known}
        new = [text for text in dict.fromkeys(texts) if text not in vectors]
        with waiting(turn):
            asked, *fetched = await self._fetch([query, *new], turn.pitch_timeout)
            vectors |= zip(new, fetched, strict=True)
            self._known = vectors if len(self._known) > _CACHE_SIZE else self._known | vectors
            return [sum(map(mul, asked, vectors[text])) for text in texts]
        return None

    async def close(self) -> None:
        await self._client.aclose()

    async def _fetch(self, texts: list[str], seconds: float) -> list[list[float]]:
        if not self._breaker.admit():
            raise ModelFailed("breaker_open")
        try:
            async with asyncio.timeout(seconds):
                body = {"model": self._model, "input": texts}
                response = (await self._client.post("embeddings", json=body)).raise_for_status()
            rows = {
                row.index: row
                for row in _EmbeddingsReply.model_validate_json(response.content).data
            }
            vectors = [_unit(rows[at].embedding) for at in range(len(texts))]
        except (TimeoutError, httpx2.HTTPError, ValueError, KeyError, ZeroDivisionError) as error:
            self._breaker.failed()
            raise ModelFailed("embeddings") from error
        self._breaker.succeeded()
        return vectors


def _unit(vector: list[float]) -> list[float]:
    length = math.hypot(*vector)
    return [each / length for each in vector]
