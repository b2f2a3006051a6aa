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
    ],
)
def test_when_staff_return(hours, now, back):
    profile = Profile(id="s", name="s", currency="CNY", staff_hours=hours)
    now, back = (datetime.fromisoformat(f"2027-03-{at}+08:00") for at in (now, back))
    assert staff_return(profile, now) == back
