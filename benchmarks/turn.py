"""The server CPU of a price turn on Redis, beside LangGraph's and a bare FastAPI route's.

Both are asked about the same carts, and must give the same totals. "Same cart" is one jacket, which
every shopper asks about. "New cart" is a quantity of it that nobody has asked about before.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles
from uuid import uuid4

import httpx2

from benchmarks.support.rig import (
    ask_price,
    cpu_per_call,
    post_message,
    scratch_redis,
    serving_app,
    serving_members,
)
from tests.support.servers import Api, bearer

ROUNDS, TURNS = 40, 100  # short rounds, so that a busy spell of the machine falls on all alike
BARE = "bare route"

Costs = dict[str, list[float]]  # CPU seconds a request, round by round


def compare(
    api: Api, graph: httpx2.Client, graph_pid: int, quantities: Sequence[int]
) -> tuple[float, float]:
    """Return Zhanggui's and LangGraph's CPU seconds for the first turn of a new conversation."""
    chats = [api.open_chat(product_id="SKU_88921", buyer_id="member") for _ in quantities]
    ours: list[int] = []
    theirs: list[int] = []

    def ask_us(n: int) -> None:
        chat = chats[n]
        ours.append(ask_price(api, chat["id"], quantities[n], headers=bearer(chat["token"])))

    def ask_them(n: int) -> None:
        theirs.append(ask_price(graph, uuid4().hex, quantities[n]))

    costs = (
        cpu_per_call(api.process.pid, ask_us, len(quantities)),
        cpu_per_call(graph_pid, ask_them, len(quantities)),
    )
    assert ours == theirs, "the two priced different carts"
    return costs


def measure(rounds: int) -> Costs:
    costs: Costs = {}
    with (
        scratch_redis() as (folder, redis),
        serving_members(folder, redis.url) as api,
        serving_app("benchmarks.support.bare:app", REDIS_URL=redis.url) as (bare, bare_pid),
        serving_app(
            "benchmarks.support.graph:app",
            CHECKPOINTS=str(folder / "graph.sqlite"),
            LANGSMITH_TRACING="false",
        ) as (graph, graph_pid),
    ):
        for number in range(1 + rounds):
            seconds = cpu_per_call(
                bare_pid, lambda n: post_message(bare, str(n), "这件多少钱"), 4 * TURNS
            )
            costs.setdefault(BARE, []).append(seconds)
            first = 2 + number * TURNS
            carts = {"same cart": [1] * TURNS, "new cart": range(first, first + TURNS)}
            for cart, quantities in carts.items():
                ours, theirs = compare(api, graph, graph_pid, quantities)
                costs.setdefault(f"Zhanggui, {cart}", []).append(ours)
                costs.setdefault(f"LangGraph, {cart}", []).append(theirs)
    return {name: seconds[1:] for name, seconds in costs.items()}  # the first round warms up


def ratios(costs: Costs, name: str, baseline: str) -> list[float]:
    return [own / other for own, other in zip(costs[name], costs[baseline], strict=True)]


def summary(values: Sequence[float]) -> str:
    low, middle, high = quantiles(values)
    return f"{middle:5.2f} ×  (half of the rounds: {low:.2f} to {high:.2f})"


def draw(multiples: dict[str, float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 2.4), layout="constrained")
    axes = figure.subplots()
    colours = ["#b3382c" if name.startswith("Zhanggui") else "#aaa" for name in multiples]
    bars = axes.barh(list(multiples), list(multiples.values()), color=colours)
    axes.bar_label(bars, fmt="%.1f", padding=3)
    axes.set_xlabel("server CPU of one request, in bare routes (less is better)")
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=ROUNDS, help=f"of {TURNS} turns each")
    parser.add_argument("--chart", type=Path, help="also draw the multiples in this PNG file")
    arguments = parser.parse_args()
    if arguments.rounds < 3:
        parser.error("--rounds must be at least 3")
    costs = measure(arguments.rounds)
    print("CPU of one request, and in bare routes")
    for name, seconds in costs.items():
        print(f"  {name:<22}{median(seconds) * 1e6:6.0f} µs  {summary(ratios(costs, name, BARE))}")
    print("Zhanggui's CPU, as a multiple of LangGraph's")
    for cart in ("same cart", "new cart"):
        print(f"  {cart:<33}{summary(ratios(costs, f'Zhanggui, {cart}', f'LangGraph, {cart}'))}")
    if arguments.chart:
        draw({name: median(ratios(costs, name, BARE)) for name in costs}, arguments.chart)


if __name__ == "__main__":
    main()
