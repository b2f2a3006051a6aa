"""Chats of our own, as WhatsApp exports them."""

from datetime import datetime, timedelta

from agents.memory.scripts import SalesScript, ScriptUse

START = datetime.fromisoformat("2026-03-14T09:00")
SELLER = "小赵"
WINNING = "理解您想省一点，好东西用得久，算下来反而划算。"
LOSING = "嫌贵您就去别处看看吧，我们不讲价。"


def export(*turns):
    """Each turn is (author, text), a minute after the last, or a timedelta of silence."""
    at, rows = START, []
    for turn in turns:
        at += turn if isinstance(turn, timedelta) else timedelta(minutes=1)
        if not isinstance(turn, timedelta):
            rows.append(f"{at:%d/%m/%Y, %H:%M} - {turn[0]}: {turn[1]}")
    return "\n".join(rows) + "\n"


def haggle(buyer, line, reply):
    return (buyer, "太贵了，能便宜点吗"), (SELLER, line), (buyer, reply)


async def approve(services, situation, text, cue="", buyer="somebody"):
    lesson = SalesScript.new(situation, text, None)
    lesson.trials[services.scripts.source_of(buyer)] = ScriptUse(good=1, cue=cue)
    await services.scripts.propose([lesson])
    ads = services.ads(services.shops.current)
    return await services.scripts.approve(lesson.id, text, ads, "merchant")
