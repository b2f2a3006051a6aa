"""What each of Meta's error codes calls for."""

from integrations.channels.channel import Verdict

_CODES: dict[Verdict, tuple[int, ...]] = {
    "retry": (2, 4, 80007, 130429, 131000, 131016, 131056, 131057, 133004),
    "window_closed": (131047,),
    "undeliverable": (131026, 131051),
    "alert": (0, 3, 10, 190, *range(200, 300), 368, 131005, 131031, 131042, 131048),
}


def verdict_on(code: int | None, otherwise: Verdict = "undeliverable") -> Verdict:
    return next((verdict for verdict, codes in _CODES.items() if code in codes), otherwise)
