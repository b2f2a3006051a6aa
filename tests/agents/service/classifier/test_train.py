from agents.service.classifier import IntentClassifier
from agents.service.classifier.corpus import Example, digest, read_examples
from agents.service.classifier.train import train

FEW = read_examples()[::40]


def test_training_twice_gives_the_same_file(tmp_path):
    train(FEW, tmp_path / "first")
    train(FEW, tmp_path / "second")
    assert (tmp_path / "first").read_bytes() == (tmp_path / "second").read_bytes()


def test_a_new_example_makes_the_weights_stale_and_is_learnt(tmp_path):
    more = [*FEW, Example("阿拉要寻掌柜", "zh", "human", "owner", "calm")]
    assert digest(more) != digest(FEW)
    train(more, tmp_path / "weights")
    reading = IntentClassifier.load(tmp_path / "weights").read("阿拉要寻掌柜")
    assert (reading.intent, reading.topic, reading.sure) == ("human", "owner", True)
