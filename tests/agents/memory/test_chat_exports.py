from zipfile import ZipFile

import pytest

from agents.memory.chat_exports import read_export
from shop.files.problems import BadFile


@pytest.fixture
def read(tmp_path):
    def written(text, order=None, encoding="utf-8"):
        (tmp_path / "chat.txt").write_bytes(text.encode(encoding))
        lines = read_export(tmp_path / "chat.txt", order)
        return [(f"{line.at:%Y-%m-%d %H:%M}", line.author, line.text) for line in lines]

    return written


@pytest.mark.parametrize(
    "head",
    [
        "[23/04/2025, 3:07:41\u202fPM] ",
        "\u200e[2025/4/23 15:07:41] ",
        "23/04/2025 03:07 下午 - ",
        "2025/4/23 下午3:07 - ",
        "2025-04-23, 3:07 p.m. - ",
        "04/23/2025, 03:07 p. m. - ",
        "23.04.25, 15:07 - ",
        "4/23/25, 3:07 PM - ",
        "[04/23/25 15.07] ",
        "2025年4月23日 15:07 - ",
    ],
)
def test_every_phone_reads_alike(read, head):
    rows = [
        f"{head}Messages are end-to-end encrypted",
        f'{head}Ana changed the subject to "Sale: spring"',
        f"{head}Ana Ruiz:Sizes: S\r\nand M",
        f"{head}Ana Ruiz: <Media omitted>",
        f"{head}小赵: 有的 <This message was edited>",
    ]
    assert read("\r\n".join(rows)) == [
        ("2025-04-23 15:07", "Ana Ruiz", "Sizes: S\nand M"),
        ("2025-04-23 15:07", "小赵", "有的"),
    ]


def test_midnight_and_noon(read):
    lines = read("4/23/25, 12:05 AM - A: x\n4/23/25, 12:05 PM - A: y")
    assert [at for at, _, _ in lines] == ["2025-04-23 00:05", "2025-04-23 12:05"]


def test_dates_in_doubt_take_a_flag(read):
    chat = "03/03/25, 10:00 - A: x\n03/04/25, 10:00 - A: y"
    with pytest.raises(BadFile, match=r"chat.txt:2: day and month .* 03/04/25: give --dates"):
        read(chat)
    assert read(chat, "dmy")[1][0] == "2025-04-03 10:00"
    assert read(chat, "mdy")[1][0] == "2025-03-04 10:00"


def test_the_flag_never_overrules_a_file_that_is_clear(read):
    assert read("03/04/25, 10:00 - A: x\n23/04/25, 10:00 - A: y", "mdy")[0][0][:10] == "2025-04-03"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no line starts with a date"),
        ("23/04/25, 10:00 - A: x\n04/24/25, 10:00 - A: y", ":2: 04/24/25 is not a date"),
        ("23/04/25, 27:00 - A: x", ":1: this line's time does not exist"),
    ],
)
def test_a_bad_file_names_its_cause(read, text, cause):
    with pytest.raises(BadFile, match=cause):
        read(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_as_windows_saves_it(read, encoding):
    text = "这件衣服还有货吗，什么时候可以发出来"
    assert read(f"23/04/25, 10:00 - 老周: {text}", encoding=encoding)[0][1:] == ("老周", text)


def test_a_zip_is_read_as_it_comes(tmp_path):
    with ZipFile(tmp_path / "chat.zip", "w") as archive:
        archive.writestr("_chat.txt", "23/04/25, 10:00 - A: hello")
        archive.writestr("photo.jpg", "x")
    assert read_export(tmp_path / "chat.zip")[0].text == "hello"
