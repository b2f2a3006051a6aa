"""Builds the dashboards. After a change, run `python deploy/grafana/dashboards.py`."""

from pathlib import Path

from grafana_foundation_sdk.builders import dashboard, prometheus, stat, timeseries
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models.dashboard import DataSourceRef

Panel = stat.Panel | timeseries.Panel

FOLDER = Path(__file__).with_name("dashboards")
SOURCE = DataSourceRef(type_val="prometheus", uid="prometheus")
TRAFFIC = '{traffic="$traffic"}'


def figure(title: str, expr: str, unit: str = "short", note: str = "") -> Panel:
    query = prometheus.Dataquery().expr(expr).ref_id("A").instant()
    panel = stat.Panel().title(title).description(note).unit(unit)
    return panel.datasource(SOURCE).with_target(query).span(6).height(4)


def chart(title: str, lines: dict[str, str], unit: str = "short", note: str = "") -> Panel:
    """`lines` maps each legend to its query."""
    panel = timeseries.Panel().title(title).description(note).unit(unit).min(0).fill_opacity(10)
    for ref_id, (legend, expr) in zip("ABCD", lines.items(), strict=False):
        panel.with_target(prometheus.Dataquery().expr(expr).legend_format(legend).ref_id(ref_id))
    return panel.datasource(SOURCE).span(12).height(8)


def per_minute(counter: str, *by: str, where: str = "") -> dict[str, str]:
    legend = " ".join("{{" + label + "}}" for label in by) if by else counter.replace("_", " ")
    rate = f"rate(zhanggui_{counter}_total{where}[$__rate_interval])"
    return {legend: f"60 * sum by ({', '.join(by)}) ({rate})"}


def total(counter: str, where: str = "") -> str:
    return f"round(sum(increase(zhanggui_{counter}_total{where}[$__range])))"


def quantile(share: float, histogram: str, by: str = "le") -> str:
    rate = f"rate(zhanggui_{histogram}_seconds_bucket[$__rate_interval])"
    return f"histogram_quantile({share}, sum by ({by}) ({rate}))"


def by_arm(name: str) -> str:
    return f"max by (arm) (zhanggui_experiment_{name}{TRAFFIC})"


def operations() -> list[Panel]:
    breaker = "max(zhanggui_model_breaker_open_until_seconds) > bool time()"
    readers = '{event=~"read_by_.*"}'
    return [
        figure("Machines up", 'sum(up{job="zhanggui"})'),
        figure("Store answering", "min(zhanggui_store_up)", "bool_yes_no"),
        figure("Model's breaker open", breaker, "bool_yes_no", "On any worker."),
        figure("Turns", total("turns"), note="Simulated ones included."),
        chart("Turns a minute", per_minute("turns", "source", "traffic")),
        chart("Turn time", {"p50": quantile(0.5, "turn"), "p95": quantile(0.95, "turn")}, "s"),
        chart("Agents' time, p95", {"{{agent}}": quantile(0.95, "agent", "le, agent")}, "s"),
        chart("Fallbacks a minute", per_minute("fallbacks", "cause")),
        chart("Turns a minute, by reader", per_minute("agent_events", "event", where=readers)),
        chart("Model calls a minute", per_minute("model_calls", "purpose", "outcome")),
        chart("Model tokens a minute", per_minute("model_tokens", "purpose")),
        chart("Work that is due", {"waiting": "max(zhanggui_due_work)"}),
        chart("Age of due work", {"oldest": "max(zhanggui_due_work_age_seconds)"}, "s"),
        chart("Held back from the shop", {"{{kind}}": "max by (kind) (zhanggui_shop_held_back)"}),
        chart("Console edits a minute", per_minute("edits", "subject")),
        chart("Commit conflicts a minute", per_minute("commit_conflicts")),
        chart("Handoffs a minute", per_minute("handoffs", "reason")),
        chart("Thumbs a minute", per_minute("ratings", "rating")),
    ]


def sales() -> list[Panel]:
    caution = "A gap between these lines may be chance. The verdict is at the desk."
    alarm = f"max(zhanggui_experiment_sample_ratio_alarm{TRAFFIC})"
    conversion, revenue = (f"{by_arm(n)} / {by_arm('buyers')}" for n in ("converted", "revenue"))
    return [
        figure("Quotes ($traffic)", total("quotes", TRAFFIC)),
        figure("Orders paid ($traffic)", total("orders", '{event="paid",traffic="$traffic"}')),
        figure("Buyers in the experiment ($traffic)", f"sum({by_arm('buyers')})"),
        figure("Sample-ratio alarm", alarm, "bool_yes_no", "If so, trust no comparison."),
        chart("What shoppers ask, a minute", per_minute("turns", "intent", where=TRAFFIC)),
        chart("Quotes a minute", per_minute("quotes", "via", where=TRAFFIC)),
        chart("Orders a minute", per_minute("orders", "event", where=TRAFFIC)),
        chart("Buyers by arm ($traffic)", {"{{arm}}": by_arm("buyers")}),
        chart("Conversion by arm ($traffic)", {"{{arm}}": conversion}, "percentunit", caution),
        chart("Revenue per buyer, in minor units ($traffic)", {"{{arm}}": revenue}, note=caution),
    ]


def compliance() -> list[Panel]:
    ads, truth = '{guard="ads"}', '{guard="truth"}'
    return [
        figure("Findings", total("findings"), note="None of these texts was sent as it stood."),
        figure("Model's drafts refused", total("fallbacks", '{cause="guard"}')),
        figure("Templates rewritten", total("stand_ins", '{stage="rewrite"}')),
        figure("Built-in lines sent", total("stand_ins", '{stage="last_resort"}')),
        chart("Advertising law, findings a minute", per_minute("findings", "category", where=ads)),
        chart("Truth guard, faults a minute", per_minute("findings", "category", where=truth)),
        chart("Findings a minute, by whose text", per_minute("findings", "text")),
        chart("Replies a minute, by who worded them", per_minute("turns", "source")),
    ]


def claims() -> list[Panel]:
    opened, replanned, paid, accepted, escalated = (
        total("claims", f'{{event="{event}"}}')
        for event in ("opened", "replanned", "paid", "accepted", "escalated")
    )
    return [
        figure("Claims paid", paid, note="The money is proven."),
        figure("Claims closed as accepted", accepted, note="No money was seen."),
        figure("Claims sent to staff", escalated),
        figure("Replans per 100 claims", f"100 * {replanned} / clamp_min({opened}, 1)"),
    ]


def after_sales() -> list[Panel]:
    requests, guests = '{event=~"request_.*|photo_.*"}', '{event=~"verify_.*"}'
    return [
        chart("After-sales requests a minute", per_minute("agent_events", "event", where=requests)),
        chart("Automatic requests a minute", per_minute("order_actions", "kind", "ending")),
        chart("Guests verifying, a minute", per_minute("agent_events", "event", where=guests)),
    ]


def build() -> dict[str, str]:
    """Each file's name and text."""
    files = {}
    for name, title, panels in [
        ("operations", "Operations", operations() + claims() + after_sales()),
        ("sales", "Sales and experiments", sales()),
        ("compliance", "Compliance", compliance()),
    ]:
        board = dashboard.Dashboard(title).uid(f"zhanggui-{name}").tags(["zhanggui"])
        board.time("now-6h", "now").refresh("30s")
        if name == "sales":
            board.with_variable(dashboard.CustomVariable("traffic").values("real,simulated"))
        for number, panel in enumerate(panels, 1):
            board.with_panel(panel.id(number))
        files[f"{name}.json"] = JSONEncoder(sort_keys=True, indent=1).encode(board.build()) + "\n"
    return files


if __name__ == "__main__":
    for file_name, text in build().items():
        (FOLDER / file_name).write_text(text, encoding="utf-8")
