from collections import Counter

from agents.service.classifier.acts import ACT_WEIGHTS, REPLY_WEIGHTS, REQUEST_WEIGHTS
from agents.service.classifier.corpus import (
    REPLY_EXAMPLES,
    Example,
    acts_digest,
    digest,
    read_acts,
    read_examples,
    read_requests,
)
from agents.service.classifier.weights import LinearModel


def test_weights_are_those_of_the_examples():
    stale = "Run `python -m agents.service.classifier.train`"
    assert LinearModel().header.digest == digest(read_examples()), stale
    assert LinearModel(ACT_WEIGHTS).header.digest == acts_digest(read_acts()), stale
    assert LinearModel(REQUEST_WEIGHTS).header.digest == acts_digest(read_requests()), stale
    assert LinearModel(REPLY_WEIGHTS).header.digest == acts_digest(read_acts(REPLY_EXAMPLES)), stale


def test_no_example_stands_twice():
    counts = Counter(example.text.lower() for example in read_examples())
    assert [text for text, count in counts.items() if count > 1] == []


def test_every_topic_is_taught_in_both_languages():
    examples = read_examples()
    chinese, english = (
        {(e.intent, e.topic) for e in examples if e.language == language}
        for language in ("zh", "en")
    )
    assert chinese == english


def test_reads_a_file_as_notepad_saves_it(tmp_path):
    (tmp_path / "zh").mkdir()
    saved = "\ufeff[angry] 退钱\r\n\r\n我要退货".encode()
    (tmp_path / "zh" / "return_refund.request.txt").write_bytes(saved)
    assert read_examples(tmp_path) == [
        Example("退钱", "zh", "return_refund", "request", "angry"),
        Example("我要退货", "zh", "return_refund", "request", "calm"),
    ]
