"""The lines in `danger/` are model-written and model-labelled."""

from pathlib import Path

from language.messages.danger import reports_danger


def lines(name):
    return (Path(__file__).with_name("danger") / name).read_text(encoding="utf-8").splitlines()


def test_a_report_of_danger_is_heard():
    assert [line for line in lines("reports.txt") if not reports_danger(line)] == []


def test_questions_denials_names_and_figures_of_speech_are_not():
    assert [line for line in lines("others.txt") if reports_danger(line)] == []
