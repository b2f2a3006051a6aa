import { api, button, desk, download, h, language, moment, money, number, paint, pair, percent, styles, words } from "../../kit.js";
import { confirmed } from "../../ui/dialogs.js";
import { empty, watch } from "../../ui/states.js";
import { modelCheck } from "./model-check.js";
import { startExperiment } from "./new-experiment.js";

await styles(import.meta.url);

const t = words({
  title: ["A/B 实验", "Experiments"],
  lead: ["哪种接待方式更能成交。随时查看都不影响结论。", "Find out which way of answering sells more. You can look at the results at any time."],
  none: ["还没有做过实验", "No experiment yet"],
  noneNote: ["把买家分成几组，用不同的语气或模型接待，看哪组买得多。价格对所有人都一样。", "Split your buyers between tones or models, and see who buys more. Prices stay the same for all."],
  start: ["开始实验", "Start an experiment"],
  real: ["真实买家", "Real buyers"],
  simulated: ["模拟买家", "Simulated"],
  running: ["进行中", "Running"],
  stopped: ["已停止", "Stopped"],
  period: ["{from} 开始 · 覆盖 {coverage} 的买家", "Started {from} · covers {coverage} of buyers"],
  stop: ["停止实验", "Stop"],
  sure: ["停止后不能恢复。确定停止「{key}」吗？", "Stop “{key}”? It cannot be resumed."],
  export: ["导出 CSV", "Export CSV"],
  conversion: ["转化率", "Conversion"],
  revenue_per_buyer: ["人均成交额", "Revenue per buyer"],
  against: ["与「{control}」相比（95% 区间）", "Against “{control}” (95% interval)"],
  range: ["{low} 至 {high}", "{low} to {high}"],
  points: ["{n} 个百分点", "{n} pts"],
  tooFew: ["样本还不够", "too few yet"],
  buyers: ["买家", "Buyers"],
  converted: ["付款买家", "Buyers who paid"],
  orders: ["已付订单", "Paid orders"],
  orders_without_total: ["未报金额的订单", "Orders with no total"],
  cancelled_within_24h: ["24 小时内取消", "Cancelled within 24 h"],
  turns: ["回复轮数", "Replies"],
  handoffs: ["转人工", "Handoffs"],
  fallbacks: ["降级为模板", "Fell back to a template"],
  guard_refusals: ["被审核拦下", "Drafts that failed a check"],
  p50_ms: ["回复耗时，中位数（毫秒）", "Reply time, median (ms)"],
  p95_ms: ["回复耗时，p95（毫秒）", "Reply time, p95 (ms)"],
  model_tokens: ["模型 token", "Model tokens"],
  shadow: ["影子对比：单条提示词的回答从不发送", "In shadow: the single prompt's text is never sent"],
  single: ["单条提示词", "Single prompt"],
  team: ["智能体团队", "Team"],
  rightPrices: ["报价正确", "Right prices"],
  violations: ["未通过广告法审核", "Failed the advertising filter"],
  unanswered: ["调用失败或跳过", "Failed or skipped calls"],
});

export const title = t("title");
export const icon = "flask";
export const group = "improve";
export const lead = t("lead");

const COUNTS = [
  "buyers", "converted", "orders", "orders_without_total", "cancelled_within_24h",
  "turns", "handoffs", "fallbacks", "guard_refusals", "p50_ms", "p95_ms", "model_tokens",
];
const points = (share) => t("points", { n: (share * 100).toFixed(1) });
const rounded = (minor) => money(Math.round(minor));

/** A mark between two shares of its track. The content security policy bars `style` attributes. */
function span(kind, from, to) {
  const mark = h(`i.${kind}`);
  Object.assign(mark.style, { left: `${from * 100}%`, width: `${(to - from) * 100}%` });
  return mark;
}

const plot = (name, text, marks) => h("div", pair(name, text), h("div.track", marks));

/** Each arm's level, then each arm's interval around the control, which is the centre line. */
function chart(arms, figure, difference, format, formatGap = format) {
  const [control, ...others] = arms;
  const most = Math.max(Number.MIN_VALUE, ...arms.map((arm) => arm[figure] ?? 0));
  const ends = others.flatMap((arm) => Object.values(arm[difference] ?? {}));
  const reach = Math.max(1e-9, ...ends.map(Math.abs));
  const at = (value) => 0.5 + (0.45 * value) / reach;
  const signed = (value) => (value > 0 ? "+" : "") + formatGap(value);
  const level = (arm) =>
    plot(arm.name, arm[figure] === null ? "–" : format(arm[figure]), span("level", 0, arm[figure] / most));
  const interval = ({ name, [difference]: gap }) =>
    plot(name, gap ? t("range", { low: signed(gap.low), high: signed(gap.high) }) : t("tooFew"), [
      gap && span(gap.low > 0 ? "ahead" : gap.high < 0 ? "behind" : "unsure", at(gap.low), at(gap.high)),
      span("zero", 0.5, 0.5),
    ]);
  return h("section.card.stack", h("h2", t(figure)), arms.map(level),
    others.length > 0 && h("h3", t("against", { control: control.name })), others.map(interval));
}

const table = (heads, rows, caption) => h("section.card.figures", caption && h("h2", caption), h("table",
  h("tr", h("td"), heads.map((head) => h("th", { scope: "col" }, head))),
  rows.map(([name, ...cells]) => h("tr", h("th", { scope: "row" }, name), cells.map((cell) => h("td", cell))))));

const shadowTable = (shadow) => table([t("single"), t("team")], [
  [t("rightPrices"), ...[shadow.right_prices, shadow.team_right_prices].map((n) => `${n} / ${shadow.price_turns}`)],
  [t("violations"), ...[shadow.violations, shadow.team_violations].map((n) => `${n} / ${shadow.turns}`)],
  ...["unanswered", "p95_ms", "model_tokens"].map((name) => [t(name), number(shadow[name]), "–"]),
], t("shadow"));

function findings({ verdict, arms, shadow }) {
  const tone = { winner: ".won", simulated: ".notice", sample_ratio_mismatch: ".notice" };
  return [
    h(`p.card.verdict${tone[verdict.finding] ?? ""}`, verdict.text),
    h("div.columns",
      chart(arms, "conversion", "conversion_difference", percent, points),
      chart(arms, "revenue_per_buyer", "revenue_difference", rounded)),
    table(arms.map((arm) => arm.name), COUNTS.map((name) => [t(name), ...arms.map((arm) => number(arm[name]))])),
    shadow.turns + shadow.unanswered > 0 && shadowTable(shadow),
  ];
}

export function show(root, signal) {
  const view = { key: undefined, traffic: "real" };
  const path = (end = "") =>
    `/v1/experiments/${encodeURIComponent(view.key)}${end}?traffic=${view.traffic}&language=${language}`;
  const choice = (name, options) => {
    const onchange = (event) => {
      view[name] = event.target.value;
      refresh();
    };
    return h("select", { name, onchange, "aria-label": name === "key" ? title : t("buyers") },
      options.map(([value, label]) => h("option", { value, selected: value === view[name] }, label)));
  };
  const stop = async () => (await confirmed(t("stop"), t("sure", view), t("stop"))) && api(path("/stop"), "POST").then(refresh);
  const start = () => desk.merchant && button(t("start"), async () => {
    view.key = (await startExperiment()) ?? view.key;
    await refresh();
  }, ".primary");
  const controls = (keys, { started_at, stopped_at, coverage }) => [
    choice("key", keys.map((key) => [key, key])),
    choice("traffic", ["real", "simulated"].map((each) => [each, t(each)])),
    stopped_at ? h("span.tag", t("stopped")) : h("span.tag.good", t("running")),
    h("small.period", t("period", { from: moment(started_at), coverage: percent(coverage) })),
    button(t("export"), () => download(path("/report.csv"), `${view.key}.csv`)),
    desk.merchant && !stopped_at && button(t("stop"), stop),
    start(),
  ];

  // The two are painted apart, so that new figures never close an open menu.
  const [bar, body] = [h("div.bar"), h("div.stack")];
  root.append(bar, body, modelCheck() || "");
  const refresh = watch(body, signal, 5, async () => {
    const keys = (await api("/v1/experiments")).map((each) => each.key);
    if (!keys.length) return paint(body, null, () => empty(t("none"), t("noneNote"), { icon: "flask", actions: start() }));
    view.key ??= keys[0];
    const report = await api(path());
    paint(bar, [keys, report.experiment], () => controls(keys, report.experiment));
    paint(body, report, () => findings(report));
  });
}
