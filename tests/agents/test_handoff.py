from datetime import datetime

import pytest

from agents.handoff import staff_return
from shop.model.profile import Profile

WEEKDAYS = {"opens": "09:00", "closes": "18:00", "days": ["mon", "tue", "wed", "thu", "fri"]}
NIGHTS = {"opens": "20:00", "closes": "04:00", "days": ["fri"]}


@pytest.mark.parametrize(
    ("hours", "now", "back"),  # 12 March 2027 is a Friday
    [
        (None, "12T03:00", "12T03:00"),
        (WEEKDAYS, "12T03:00", "12T09:00"),
        (WEEKDAYS, "12T09:00", "12T09:00"),
        (WEEKDAYS, "12T18:00", "15T09:00"),
        (NIGHTS, "13T03:00", "13T03:00"),
        (NIGHTS, "13T04:00", "19T20:00"),
        (WEEKDAYS | {"breaks": "12:00-13:30"}, "12T11:59", "12T11:59"),
        (WEEKDAYS | {"breaks": ["12:00-13:30"]}, "12T12:00", "12T13:30"),
        (NIGHTS | {"breaks": "23:30-0:30"}, "13T00:10", "13T00:30"),
        ("9:00-12:00，14:00～18:00", "12T12:30", "12T14:00"),
        (["9-12", "14-18"], "12T18:30", "13T09:00"),
        ([WEEKDAYS | {"closes": "12:00"}, WEEKDAYS | {"opens": "13:00"}], "12T12:10", "12T13:00"),
    ],
)
def test_when_staff_return(hours, now, back):
    profile = Profile(id="s", name="s", currency="CNY", staff_hours=hours)
    now, back = (datetime.fromisoformat(f"2027-03-{at}+08:00") for at in (now, back))
    assert staff_return(profile, now) == back


@pytest.mark.parametrize(
    "hours", [WEEKDAYS | {"breaks": "18:00-19:00"}, "9-14, 13-18", "all day", [WEEKDAYS, NIGHTS]]
)
def test_hours_that_make_no_sense_are_refused(hours):
    with pytest.raises(ValueError, match=r"must|such as"):
        Profile(id="s", name="s", currency="CNY", staff_hours=hours)
