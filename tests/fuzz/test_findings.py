"""Input that once raised the wrong error, or took time or memory out of proportion."""

import cProfile
import pstats
import subprocess
import sys
import tracemalloc
from datetime import date

import pytest

from agents.memory.chat_exports import read_export
from claims.carriers.replies import read_reply
from shop.files.formats.yaml_file import read_yaml
from shop.files.problems import BadFile
from shop.promotions.grammar.parser import read_rule
from tests.fuzz.test_files import EXPORT, zipped


@pytest.fixture
def yaml(tmp_path):
    def read(text):
        (tmp_path / "a.yaml").write_text(text, encoding="utf-8")
        return read_yaml(tmp_path / "a.yaml").data

    return read


@pytest.mark.parametrize("escape", [r"\ud83d", r"\U00110000", r"\UFFFFFFFF"])
def test_an_escape_that_names_no_character_is_a_mistake(yaml, escape):
    with pytest.raises(BadFile, match="names no character"):
        yaml(f'name: "{escape}"')


def test_an_emoji_escaped_as_json_does_it_is_read(yaml):
    assert yaml(r'"\ud83d\ude00": "\ud83d\ude00"') == {"😀": "😀"}


def test_a_long_list_is_refused_before_the_rest_is_parsed(yaml, monkeypatch):
    monkeypatch.setattr("shop.files.formats.yaml_file.MAX_VALUES", 10)
    assert len(yaml(f"[{'a, ' * 10}]")) == len(yaml("".join(f"k{n}: v\n" for n in range(10))))
    with pytest.raises(BadFile, match="holds more than"):
        yaml(f"[{'a, ' * 11}\n: never closed")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("满9999999999999减1", "too large to be an amount"),
        ("买9999999送1", "not a number of items"),
        ("满100赠袋子×0", "not a number of items"),
    ],
)
def test_an_offer_with_an_impossible_figure_is_refused_in_plain_words(words, cause):
    with pytest.raises(ValueError, match=cause):
        read_rule(words, "CNY")


def test_a_carriers_figure_finer_than_the_currency_is_no_sum():
    assert read_reply("按每克0.001元计，同意赔付12元", "CNY", date(2027, 3, 10)).amount == 1200


def test_a_packed_export_that_is_damaged_inside(tmp_path):
    data = bytearray(zipped({"chat.txt": EXPORT}))
    data[30 + len("chat.txt")] = 0xFF  # the first compressed byte
    (tmp_path / "chat.zip").write_bytes(data)
    with pytest.raises(BadFile, match="unpack this"):
        read_export(tmp_path / "chat.zip")


def test_a_packed_export_that_understates_its_size_is_not_unpacked(tmp_path):
    size = 20_000_001
    lying = zipped({"chat.txt": " " * size}).replace(size.to_bytes(4, "little"), b"\x09\0\0\0")
    (tmp_path / "chat.zip").write_bytes(lying)
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match="unpack this"):
            read_export(tmp_path / "chat.zip")
        assert tracemalloc.get_traced_memory()[1] < size / 4
    finally:
        tracemalloc.stop()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_a_long_blank_in_an_export_is_read_under_a_cap_on_cpu(tmp_path):
    (tmp_path / "chat.txt").write_text(f"25/11/2030, 8:05 - Ann: a{' ' * 1_000_000}b")
    script = (
        "import pathlib, resource; from agents.memory.chat_exports import read_export\n"
        "resource.setrlimit(resource.RLIMIT_CPU, (20, 20))\n"
        "print(read_export(pathlib.Path('chat.txt'))[0].text.split())"
    )
    assert b"['a', 'b']" in subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)


@pytest.mark.parametrize("unit", ["&十十", "cm抵月底", "1/0*499"])
async def test_a_message_four_times_as_long_is_not_sixteen_times_the_work(talk, unit):
    async def calls_for(length):
        shopper = await talk()
        await shopper.say("推荐一台3000以内的洗衣机")
        with cProfile.Profile() as profile:
            await shopper.say((unit * length)[:length])
        return pstats.Stats(profile).total_calls

    assert await calls_for(2000) < 6 * await calls_for(500)
