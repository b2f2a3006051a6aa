"""Settlement on sale-day carts, beside OR-Tools CP-SAT and beside biggest-first.

python -m benchmarks.settlement [--carts N]   (needs the `bench` extra)
"""

import argparse
import gc
import statistics
import timeit
from dataclasses import dataclass
from time import process_time

from benchmarks import settlement_cp_sat as cp_sat
from benchmarks.sale_day import sale_day_cart
from settlement import Document, Layer, Line, Promotion, Tier, settle, settle_in_steps
from settlement.plans.bill import Bill
from settlement.plans.candidates import CandidateOffers
from settlement.plans.cart import IndexedCart
from settlement.plans.step_budget import StepBudget
from settlement.search.greedy import biggest_offers, biggest_rebates

CP_SAT_SECONDS = 10


@dataclass
class Run:
    total: int
    proven: bool
    seconds: float
    longest_slice: float | None = None


def run_engine(document: Document) -> Run:
    steps, slices = settle_in_steps(document), []
    while True:
        start = process_time()
        try:
            next(steps)
        except StopIteration as finished:
            slices.append(process_time() - start)
            result = finished.value
            return Run(result.total, result.status == "optimal", sum(slices), max(slices))
        slices.append(process_time() - start)


def run_cp_sat(document: Document) -> Run:
    """Only the solving is timed, not the building of the model."""
    model = cp_sat.build(document)
    start = process_time()
    total, proven = cp_sat.solve(model, document, CP_SAT_SECONDS)
    return Run(total, proven, process_time() - start)


def run_biggest_first(document: Document) -> Run:
    start = process_time()
    cart, meter = IndexedCart(), StepBudget(0)
    list(cart.fill(document, meter))
    menu, bill = CandidateOffers(cart, meter), Bill.blank(cart, meter)
    list(menu.fill(document))
    list(biggest_offers(bill, menu))
    list(biggest_rebates(bill, menu))
    return Run(bill.total, False, process_time() - start)


def median(runs: list[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def p95(runs: list[Run]) -> float:
    return statistics.quantiles([run.seconds for run in runs], n=20, method="inclusive")[-1]


def proven(runs: list[Run]) -> float:
    return statistics.mean(run.proven for run in runs)


def compare(carts: int, lines: int, promotions: int, tangled: bool = False) -> dict[str, list[Run]]:
    methods = {"engine": run_engine, "CP-SAT": run_cp_sat, "biggest-first": run_biggest_first}
    if tangled:
        del methods["CP-SAT"]
    runs: dict[str, list[Run]] = {name: [] for name in methods}
    for seed in range(carts):
        document = Document(**sale_day_cart(seed, lines, promotions, tangled=tangled))
        for name, method in methods.items():
            runs[name].append(method(document))
            ours, theirs = runs["engine"][-1], runs[name][-1]
            if (ours.proven and theirs.total < ours.total) or (
                theirs.proven and ours.total < theirs.total
            ):
                raise SystemExit(f"cart {seed}: the engine says {ours}, {name} says {theirs}")
    for name, its in runs.items():
        dearer = sum(a.total > b.total for a, b in zip(its, runs["engine"], strict=True)) / carts
        slices = [run.longest_slice for run in its if run.longest_slice is not None]
        print(
            f"| {lines} x {promotions}{', tangled' * tangled} | {name} | {proven(its):.0%} "
            f"| {dearer:.0%} | {median(its) * 1e3:.1f} | {p95(its) * 1e3:.1f} "
            f"| {f'{max(slices) * 1e3:.1f}' if slices else ''} |"
        )
    return runs


def one_line_microseconds() -> float:
    """A chat turn's cart: one line, three promotions that stack and twelve out of scope."""
    tiers = (Tier(from_=30000, value=500),)
    document = Document(
        currency="CNY",
        lines=(Line(id="coat", unit_price=49900, tags=("outdoor",)),),
        layers=(Layer(id="a", limit=1), Layer(id="b"), Layer(id="c", basis="remaining")),
        promotions=(
            Promotion(id="a", layer="a", kind="off", tiers=tiers),
            Promotion(id="b", layer="b", kind="every", tiers=tiers),
            Promotion(id="c", layer="c", kind="percent", tiers=tiers),
            *(
                Promotion(id=f"other-{n}", layer="a", kind="off", tiers=tiers, scope=("kitchen",))
                for n in range(12)
            ),
        ),
    )
    return min(timeit.repeat(lambda: settle(document), timer=process_time, number=1000)) * 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--carts", type=int, default=100, help="of each size (at least 2)")
    carts = parser.parse_args().carts
    gc.freeze()  # or a slice is charged for the collector's walk over everything imported
    print("| carts | method | proven | overcharged | median ms | p95 ms | longest slice ms |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    small, large = compare(carts, 20, 30), compare(carts, 100, 100)
    compare(carts, 20, 30, tangled=True)
    compare(carts, 100, 100, tangled=True)
    print(f"\nOne line, 15 promotions: {one_line_microseconds():.0f} µs\n")
    targets = {
        "20 x 30: all proven": proven(small["engine"]) == 1,
        "20 x 30: p95 at most half of CP-SAT's": p95(small["engine"]) <= p95(small["CP-SAT"]) / 2,
        "100 x 100: at least 95% proven": proven(large["engine"]) >= 0.95,
        "100 x 100: median under CP-SAT's": median(large["engine"]) < median(large["CP-SAT"]),
        "100 x 100: p95 under CP-SAT's": p95(large["engine"]) < p95(large["CP-SAT"]),
    }
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    if not all(targets.values()):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
