"""The training examples, one a line.

They are in `examples/<language>/<intent>.<topic>.txt`, and as `<language>/<label>.txt` in
`act_examples`, `request_examples` and `reply_examples`.
"""

import hashlib
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import yaml

from agents.service.classifier.acts import HELD, NEW, act_features
from agents.service.classifier.features import features

EXAMPLES = Path(__file__).with_name("examples")
ACT_EXAMPLES = Path(__file__).with_name("act_examples")
REQUEST_EXAMPLES = Path(__file__).with_name("request_examples")
REPLY_EXAMPLES = Path(__file__).with_name("reply_examples")
_REQUESTS = {
    "order_status.where": "where", "order_status.hurry": "hurry", "order_change.cancel": "cancel",
    "order_change.address": "address", "order_change.other": "change", "invoice.request": "invoice",
    "return_refund.request": "return", "return_refund.problem": "problem",
    "return_refund.progress": "progress",
}  # fmt: skip
_EXCHANGE = re.compile("换|exchang|swap|replac")
_SHOPPING = ("add", "buy", "price", "question", "search", "stock")
_ONE_IN = 2  # of the other classifiers' examples that are no request
_LINE = re.compile(r"(?:\[(angry|anxious)\] )?(.+)")
_DETAIL = re.compile(r"\{(?:opt|n)\}")
_UPSET_SHARE = 0.15


@dataclass(frozen=True)
class Example:
    text: str
    language: str
    intent: str
    topic: str
    emotion: str


def read_examples(folder: Path = EXAMPLES) -> list[Example]:
    """A line is calm unless it starts with `[angry]` or `[anxious]`."""
    examples = []
    for path in sorted(folder.glob("*/*.txt")):
        intent, topic = path.stem.split(".")
        language = path.parent.name.partition("-")[0]  # zh-follow-ups is zh
        for emotion, text in _LINE.findall(path.read_text(encoding="utf-8-sig")):
            examples.append(Example(text, language, intent, topic, emotion or "calm"))
    return examples


def padded(examples: list[Example]) -> list[Example]:
    """Return each example, and copies of it with a greeting, a product's name or the like added."""
    padding = yaml.safe_load((EXAMPLES / "padding.yaml").read_text(encoding="utf-8"))
    return [copy for example in examples for copy in _copies(example, padding[example.language])]


def _copies(example: Example, words: dict[str, list[str]]) -> list[Example]:
    if example.intent in ("smalltalk", "unknown"):
        return [example] * 3  # here the padding would be the message
    # Seeded by the text, so that a new example leaves the others' copies as they were.
    chance = random.Random(example.text)

    def beside(kind: str) -> str:
        return " ".join(chance.sample([example.text, chance.choice(words[kind])], 2))

    texts = [
        example.text,
        f"{chance.choice(words['before'])} {example.text}",
        f"{example.text} {chance.choice(words['after'])}",
        beside("names"),
    ]
    copies = [replace(example, text=text) for text in texts]
    if example.emotion == "calm" and chance.random() < _UPSET_SHARE:
        emotion = chance.choice(["angry", "anxious"])
        copies.append(replace(example, text=beside(emotion), emotion=emotion))
    return copies


def read_acts(folder: Path = ACT_EXAMPLES) -> list[tuple[str, str]]:
    """Return each example clause with its act."""
    paths = sorted(folder.glob("*/*.txt"))
    lines = ((line, path) for path in paths for line in path.read_text("utf-8-sig").splitlines())
    return [(line, path.stem) for line, path in lines if line]


def read_requests() -> list[tuple[str, str]]:
    """Return the examples of each kind of after-sales request, and of `other` messages.

    The intents' and the cart's examples serve here too.
    """
    requests, others = read_acts(REQUEST_EXAMPLES) * 2, []
    for example in read_examples():
        if kind := _REQUESTS.get(f"{example.intent}.{example.topic}"):
            exchange = kind == "return" and _EXCHANGE.search(example.text)
            requests.append((example.text, "exchange" if exchange else kind))
        elif example.intent not in ("human", "price_protection"):
            others.append(example.text)
    shopping = (text.replace(NEW, HELD) for text, act in read_acts() if act in _SHOPPING)
    others += (_DETAIL.sub("0", text) for text in shopping)
    return requests + [(text, "other") for text in others if crc32(text.encode()) % _ONE_IN == 0]


def acts_digest(examples: list[tuple[str, str]]) -> str:
    seen = [(act, sorted(act_features(text))) for text, act in examples]
    return hashlib.sha256(repr(seen).encode()).hexdigest()


def digest(examples: list[Example]) -> str:
    """Return a hash of the training data. It is stored with the weights, to detect stale ones."""
    seen = [(example, sorted(features(example.text))) for example in padded(examples)]
    return hashlib.sha256(repr(seen).encode()).hexdigest()
