"""The notice with which any role hands a conversation to staff."""

from datetime import datetime, time, timedelta
from typing import get_args

from agents.responses import Response, Utterance, moment
from shop.model.profile import Profile, Weekday


def hand_over(profile: Profile, now: datetime, reason: str) -> Response:
    """Return a response that hands off to staff, and says when they are in if that is later."""
    back = staff_return(profile, now)
    notice = Utterance(key="handoff.now")
    if back > now:
        notice = Utterance(key="handoff.later", values={"back": moment(back)})
    return Response(says=(notice,), rank=90, handoff=reason)


def staff_return(profile: Profile, now: datetime) -> datetime:
    """Return when staff are next in: `now` if they are, or if the shop states no hours."""
    hours = profile.staff_hours
    if hours is None:
        return now
    today = now.astimezone(profile.timezone).date()
    for offset in range(-1, 8):  # from yesterday, whose shift may run past midnight
        day = today + timedelta(days=offset)
        midnight = datetime.combine(day, time(), profile.timezone)
        for start, end in hours.shifts():
            if get_args(Weekday)[day.weekday()] in hours.days and now < midnight + end:
                return max(now, midnight + start)
    raise ValueError("staff hours name no day")
