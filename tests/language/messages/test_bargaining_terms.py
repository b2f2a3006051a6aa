from datetime import date

import pytest

from language.messages.bargaining_terms import read_deadline, read_terms

WEDNESDAY = date(2026, 11, 4)
DEADLINES = {
    5: ["我不等了，明天就要", "明天要用", "I need them tomorrow"],
    6: ["周末前能送到吗", "周末之前要", "周五得用", "can it arrive before the weekend?"],
    8: ["武汉，周末要", "下周前能到吗", "Denver, need it by the weekend", "want it this weekend"],
    30: ["月底前能到吗", "下个月之前发货"],
    None: ["周末要去爬山", "明天再说", "今天主要看看", "I hike at the weekend", "昨天要的"],
}


@pytest.mark.parametrize(
    ("text", "day"), [(text, day) for day, texts in DEADLINES.items() for text in texts]
)
def test_deadlines(text, day):
    assert read_deadline(text, WEDNESDAY) == (day and WEDNESDAY.replace(day=day))


def test_before_the_weekend_on_a_saturday_is_still_this_weekend():
    assert read_deadline("周末前能到吗", date(2026, 11, 7)) == date(2026, 11, 8)


WAITS = {
    False: ["我不等了", "不想再等了", "等不起", "I don't want to wait", "I'm not waiting a week"],
    True: ["我可以等", "不急用", "I can wait", "no rush"],
    None: ["价格不等吗", "稍等", "wait, how much?"],
}


@pytest.mark.parametrize(
    ("text", "waits"), [(text, waits) for waits, texts in WAITS.items() for text in texts]
)
def test_waiting_is_offered_or_taken_back(text, waits):
    assert read_terms(text).waits is waits
