"""The server CPU of a price turn on Redis, beside the bare route's and LangGraph's."""

import argparse
from pathlib import Path
from statistics import median, quantiles

from benchmarks.support.rig import (
    cpu_per_call,
    post_message,
    price_turn_cpu,
    scratch_redis,
    serving_app,
    serving_members,
)

ROUNDS, TURNS = 40, 100  # short rounds, so that a busy spell of the machine falls on all alike


def measure() -> dict[str, list[float]]:
    """Each one's CPU seconds a request, round by round."""
    with (
        scratch_redis() as (folder, redis),
        serving_members(folder, redis.url) as api,
        serving_app("benchmarks.bare:app", REDIS_URL=redis.url) as (bare, bare_pid),
        serving_app(
            "benchmarks.graph:app",
            CHECKPOINTS=str(folder / "graph.sqlite"),
            LANGSMITH_TRACING="false",
        ) as (graph, graph_pid),
    ):
        rounds = [
            {
                "bare route": cpu_per_call(
                    bare_pid, lambda n: post_message(bare, str(n), "这件多少钱"), 4 * TURNS
                ),
                "Zhanggui": price_turn_cpu(api, TURNS),
                "Zhanggui, a new cart": price_turn_cpu(api, TURNS, novel=True),
                "LangGraph": cpu_per_call(
                    graph_pid, lambda n: post_message(graph, str(n), "这件多少钱"), TURNS
                ),
            }
            for _ in range(1 + ROUNDS)
        ]
    return {name: [each[name] for each in rounds[1:]] for name in rounds[0]}  # one warms up


def draw(multiples: dict[str, float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 2.1), layout="constrained")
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
    parser.add_argument("--chart", type=Path, help="also draw the multiples in this PNG file")
    chart = parser.parse_args().chart
    costs, multiples = measure(), {}
    for name, seconds in costs.items():
        ratios = [own / bare for own, bare in zip(seconds, costs["bare route"], strict=True)]
        multiples[name] = median(ratios)
        low, _, high = quantiles(ratios)
        spread = f"(half of the rounds: {low:.2f} to {high:.2f})"
        print(f"{name:<21}{median(seconds) * 1e6:6.0f} µs  {multiples[name]:5.2f} ×  {spread}")
    print("Zhanggui's limit is 4 ×.")
    if chart:
        draw(multiples, chart)


if __name__ == "__main__":
    main()
