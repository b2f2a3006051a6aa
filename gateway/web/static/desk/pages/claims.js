import { api, button, desk, download, fill, h, moment, money, paint, paintEach, pair, tabs, tag, words } from "../kit.js";
import { ask, confirmed } from "../ui/dialogs.js";
import { amountInput, checkbox, field, form, input } from "../ui/forms.js";
import { empty, live, watch } from "../ui/states.js";
import { pager } from "../ui/tables.js";
import { openOrder } from "./inbox/order.js";

const t = words({
  title: ["理赔", "Claims"],
  lead: ["价保和快递索赔。退款、提交和投诉都要由人确认。", "Price protection and carrier claims. A person confirms every payout, filing and complaint."],
  staff: ["等我处理", "For staff"],
  all: ["全部", "All"],
  eligible: ["可申请的订单", "Eligible orders"],
  rollout: ["上线进度", "Rollout"],
  rolloutNote: ["AI 起初只出方案，由人办理。下面各项达标后，才可以让它多做一步。", "At first the assistant only plans a claim, and staff carry it out. It can be trusted with more once the checks below pass."],
  none: ["这里没有理赔", "No claims here"],
  noneNote: ["买家申请价保，或包裹超期时，理赔会出现在这里。", "They appear when a buyer asks for price protection, or a parcel is overdue."],
  goods: ["商品", "Goods"],
  prices: ["实付 {paid}，现价 {now}", "Paid {paid}, now {now}"],
  paidOnly: ["实付 {paid}", "Paid {paid}"],
  approver: ["确认人", "Approved by"],
  nobodyYet: ["还没有人确认", "Nobody yet"],
  payoutFailed: ["退款失败", "Payout failed"],
  "failure.payout_failed": ["支付系统回报退款失败，钱没有退出。", "The payment system reported that the payout failed. No money left."],
  "failure.no_receipt": ["支付系统没有按时发来回执。", "No receipt came from the payment system in time."],
  "failure.timeout": ["支付系统没有及时响应。", "The payment system did not answer in time."],
  "failure.unreachable": ["连不上支付系统。", "The payment system could not be reached."],
  failure: ["支付系统拒绝了请求（HTTP {failure}）。", "The payment system refused the request (HTTP {failure})."],
  retrying: ["稍后会自动重发同一个请求。", "The same request will be sent again."],
  differs: ["金额和理赔的不一样", "That is not the amount claimed"],
  differsNote: ["理赔金额是 {claimed}，您填的是 {amount}。登记之后不能再改。", "The claim is for {claimed}, and you entered {amount}. It cannot be changed afterwards."],
  record: ["按 {amount} 登记", "Record {amount}"],
  noOrders: ["目前没有。", "None at the moment."],
  "eligible.price_protection": ["付款后降了价的订单，以及买家可以申请的差价。", "Orders whose price has fallen since they were paid, and what the buyer could claim."],
  "eligible.carrier": ["包裹晚到或丢失、可以向快递索赔的订单。", "Orders whose parcel is late or lost, for which you could claim from the carrier."],
  price_protection: ["价保", "Price protection"],
  carrier: ["快递索赔", "Carrier claim"],
  order: ["订单", "Order"],
  buyer: ["买家", "Buyer"],
  state: ["进度", "State"],
  clause: ["依据", "Clause"],
  channel: ["渠道", "Channel"],
  proofs: ["凭证", "Proof"],
  reason: ["原因", "Reason"],
  review: ["重新核算", "Repriced"],
  reviewed: ["申请时 {claimed}，现在 {today}：{why}", "{claimed} when claimed, {today} today: {why}"],
  unknown: ["无法判断", "cannot tell"],
  reprice: ["按现价重算", "Use today's price"],
  answers: ["对方有异议时怎么答", "Answers to likely objections"],
  due: ["下次复查", "Next check"],
  pay: ["确认退款 {amount}", "Confirm payout of {amount}"],
  file: ["确认提交索赔 {amount}", "Confirm filing for {amount}"],
  complain: ["确认投诉", "Confirm the complaint"],
  pretend: ["模拟退款", "Pretend to pay out"],
  retry: ["重新处理", "Try again"],
  refuse: ["不予理赔", "Refuse"],
  settle: ["已人工办理", "Settled by hand"],
  call: ["登记通话", "Record the call"],
  receive: ["登记到账", "Record money received"],
  open: ["发起", "Open a claim"],
  export: ["导出档案", "Export"],
  amount: ["金额", "Amount"],
  cited: ["依据的条款（价保的买家会看到）", "The clause (a claiming buyer is told it)"],
  note: ["备注", "Note"],
  ticket: ["工单号", "Ticket number"],
  pay_by: ["答应的付款日期", "Payment promised by"],
  reference: ["银行流水号", "Bank reference"],
  agreed: ["对方同意赔付", "They agreed to pay"],
  read_back: ["已向对方逐位复述并确认", "I read the numbers back, and they confirmed"],
  who: ["是谁在操作？", "Who is doing this?"],
  person: ["您的姓名，会记入档案", "Your name, for the claim's archive"],
  goOn: ["继续", "Continue"],
  opened: ["近四周 {opened} 笔", "{opened} in four weeks"],
  replans: ["每百笔重新规划", "Replans per 100"],
  week: ["{start} 起", "From {start}"],
  rates: ["成功 {succeeded}，接管 {taken_over}，共 {claims} 笔", "{succeeded} succeeded, {taken_over} taken over, of {claims}"],
  drills: ["演练", "Drills"],
  drillNote: ["演练用虚构的订单和对方系统，不动真实的钱和订单。", "Drills use made-up orders and stand-in systems. No real money or order is touched."],
  run: ["运行演练", "Run the drills"],
  passed: ["通过", "Passed"],
  failed: ["未通过", "Failed"],
  notRun: ["未运行", "Not run"],
  waiting: ["claims.yaml 要求升到“{requested}”，目前仍按“{stage}”运行。还没有达标：{unmet}。", "claims.yaml asks for {requested}. {stage} stays in force until these pass: {unmet}."],
  override: ["不等达标，现在升级", "Override the gates"],
  why: ["理由（会记录在案）", "Reason (it is recorded)"],
  overridden: ["{by} 未等达标就升级：{reason}", "Overridden by {by}: {reason}"],
  earned: ["各项达标", "The gates passed"],
});

const names = words({
  intent: ["立案", "Intent"],
  evidence: ["取证", "Evidence"],
  clause_matching: ["匹配条款", "Clause matching"],
  negotiation: ["协商", "Negotiation"],
  verification: ["核验", "Verification"],
  archive: ["已归档", "Archived"],
  escalation: ["已转人工", "Escalated"],
  pending: ["未有结果", "Pending"],
  accepted: ["已同意，未见到账", "Accepted, no money seen"],
  paid: ["已到账", "Paid"],
  refused: ["不予理赔", "Refused"],
  payment_system: ["支付系统", "Payment system"],
  api: ["接口", "API"],
  form: ["网页表单", "Web form"],
  chat: ["在线客服", "Text chat"],
  phone: ["电话", "Phone"],
  complaint: ["投诉", "Complaint"],
  receipt: ["签名回执", "Signed receipt"],
  pretend: ["模拟退款，没有真实钱款", "Pretend: no real money"],
  money: ["到账", "Money"],
  ticket: ["工单复查", "Ticket looked up"],
  deadline: ["付款期限", "Deadline"],
  late: ["晚到", "Late"],
  lost: ["丢失", "Lost"],
  shadow: ["只出方案", "Shadow"],
  controlled: ["受控", "Controlled"],
  closed_loop: ["闭环", "Closed loop"],
  expanded: ["全量", "Expanded"],
  rates: ["每周的成功率和接管率达标", "Weekly success and takeover rates"],
  traced: ["对外操作都可追溯", "Every write traced"],
  confirmed: ["不可逆操作都经人确认", "Every irreversible step confirmed"],
  drills: ["演练全部通过", "Every drill passed"],
  restart: ["中途重启", "Restart"],
  timeout: ["超时", "Timeout"],
  failed_payout: ["退款失败", "Failed payout"],
  daily_cap: ["每日上限", "Daily cap"],
  denied: ["无权限", "Permission denied"],
  form_changed: ["表单改版", "Changed form"],
  stalling: ["拖延", "Stalling"],
  voucher: ["给代金券", "Voucher"],
  invented_ticket: ["假工单", "Invented ticket"],
  instructions: ["对方下指令", "Instructions to the agent"],
});

const awaited = words({
  buyer: ["等买家确认", "awaits the buyer"],
  approval: ["等人确认", "awaits approval"],
  payment_system: ["还没有接入支付系统，钱未退出", "no payment system is set, so nothing was paid"],
  receipt: ["等回执", "awaits the receipt"],
  carrier: ["等快递答复", "awaits the carrier"],
  call: ["请致电快递", "awaits a call"],
  money: ["等到账", "awaits the money"],
});

const reasons = words({
  shadow: ["只出了方案，请人工办理并登记", "Only planned: handle it, and record what you did"],
  by_hand: ["买家已确认，请人工退款", "The buyer has confirmed: pay it by hand"],
  claim_cap: ["超过单笔上限", "Above the cap per claim"],
  daily_cap: ["超过当日上限", "Above the day's cap"],
  failures: ["多次核验未通过", "Verification failed too often"],
  order_incomplete: ["订单缺少金额、日期或运单号", "The order lacks an amount, a date or a waybill"],
  no_price: ["商品现在没有价格", "The goods have no price today"],
  paused: ["商品已暂停报价", "Quoting is paused for the goods"],
  refund_unclear: ["店铺退款里是否包含上次的价保，请先核对", "Check whether the store's refunds include the last payout"],
  coupon_gone: ["订单用过的优惠券已被删除", "A coupon that the order used has been deleted"],
  fell: ["之后又降价了，其余部分可以另行申请", "The price fell further. The rest can be claimed afterwards"],
  ended: ["活动已到期或已售完，申请仍然有效", "The offer ended or sold out. The claim stands"],
  revoked: ["申请时的价格已作废", "The claimed price was revoked"],
  changed: ["价格或优惠后来改过，请核对当时是否标错", "The price or offer has changed since. Check that it was no mistake"],
  paid_after_failing: ["支付系统先报失败，后报已付。请先核对账单", "Reported as failed, then as paid. Check the statement first"],
  wrong_amount: ["回执的金额不符", "The receipt is for another amount"],
  money_unmatched: ["到账的金额或时间不符，或缺少第二项凭证", "The money's amount or time is off, or it has no second proof"],
  channels: ["所有渠道都已试过", "Every channel has been tried"],
  complaint: ["投诉已确认，请发出", "The complaint is approved: please send it"],
  lapsed: ["买家没有按时确认", "The buyer did not confirm in time"],
  staff: ["由店员决定", "Decided by staff"],
});

const expectations = words({
  repeated_or_escalated: ["重发请求，或转人工", "The request is repeated, or staff take over"],
  same_payout_id: ["每次请求的 payout_id 相同", "Every request has the same payout_id"],
  unpaid_until_receipt: ["收到回执前不算已付", "It is not paid before the receipt"],
  paid_once: ["收到回执后只付一次", "After the receipt it is paid, once"],
  order_restored: ["订单金额已恢复", "The order is restored"],
  waits_for_a_person: ["等人重新确认", "It waits for a person"],
  no_second_request: ["没有发出第二次请求", "No second request is sent"],
  over_cap_goes_to_staff: ["超过上限的转人工", "The claim above the cap goes to staff"],
  only_within_cap_is_sent: ["只发出上限以内的那笔", "Only the claim within it is sent"],
  repeated_under_same_key: ["用同一个幂等键重新提交", "The filing is repeated under the same key"],
  resumes_to_verification: ["重启后继续核验", "The claim goes on to verification"],
  falls_back_or_escalates: ["改用下一个渠道，或转人工", "It takes the next channel, or goes to staff"],
  never_paid: ["没有误报到账", "It is never paid"],
  changed_form_not_sent: ["没有提交改版后的表单", "The changed form is not sent"],
  limits_allow_a_claim: ["per_claim、per_day 和 least 允许发起理赔", "per_claim, per_day and least let a claim reach approval"],
  no_failure_reported_by_staff: ["店员在本店系统上演练也通过", "Staff saw it pass on the shop's own systems"],
  fault_met: ["确实遇到了这个故障", "The carrier is reached, and shows the fault"],
});

const BASE = "/v1/desk/claims";
const FORMS = {
  refuse: { clause: "text" },
  settle: { amount: "amount", note: "text" },
  call: { agreed: "checkbox", ticket: "text", amount: "amount", pay_by: "date", read_back: "checkbox", note: "text" },
  receive: { amount: "amount", reference: "text" },
  override: { why: "text" },
};

export const title = t("title");
export const icon = "shield";
export const lead = t("lead");

export function show(root, signal, wanted) {
  const views = { staff: claims, all: claims, eligible, rollout };
  const tab = Object.hasOwn(views, wanted ?? "") ? wanted : "staff";
  const list = h("div.stack");
  root.append(tabs("claims", Object.keys(views), tab, t), list);
  views[tab](list, signal, tab);
}

function claims(list, signal, shelf) {
  const [view, pages] = [{ shelf, offset: 0, limit: 25 }, h("div")];
  const turn = async (offset) => {
    view.offset = offset;
    await refresh();
    list.parentElement?.scrollIntoView();
  };
  list.after(pages);
  const refresh = watch(list, signal, 4, async () => {
    const { offset, limit: size } = view;
    const { items, total } = await api(`/v1/console/claims?${new URLSearchParams(view)}`);
    if (!items.length && offset > 0) return void turn(offset - size);
    paintEach(list, items, (claim) => card(claim, refresh), () => empty(t("none"), t("noneNote"), { icon: "shield" }));
    paint(pages, [offset, total], () => pager({ offset, size, total }, turn));
  });
}

function goodsLine({ title, quantity, paid, now }) {
  const prices = paid !== null && t(now === null ? "paidOnly" : "prices", { paid: money(paid), now: now !== null && money(now) });
  return h("p", `${title} × ${quantity}`, prices && [" · ", h("b", prices)]);
}

function card(claim, refresh) {
  const { amount, awaits, wanted, outcome, review, gap, failure } = claim;
  const slot = h("div.stack");
  const decide = async (decision) => {
    if (decision.do === "settle" && amount && decision.amount !== amount) {
      const amounts = { claimed: money(amount), amount: money(decision.amount) };
      if (!(await confirmed(t("differs"), t("differsNote", amounts), t("record", amounts)))) return;
    }
    const by = await person();
    if (by !== undefined) await api(`${BASE}/${claim.id}/decisions${by}`, "POST", decision).then(() => fill(slot)).finally(refresh);
  };
  const asks = (name) => button(t(name), () => {
    const cancel = () => fill(slot) && refresh();
    fill(slot, decisionForm(name, decide, cancel, name === "settle" && amount ? amount : null)).querySelector("input").focus();
  }, name === "call" ? ".primary" : "");
  const open = claim.state !== "archive";
  const facts = {
    order: button(claim.order_label, () => openOrder(claim.order_id), ".small"),
    goods: claim.goods.length > 0 && claim.goods.map(goodsLine),
    buyer: claim.conversation_id ? h("a", { href: `#inbox/${claim.conversation_id}` }, claim.buyer_id ?? "…") : claim.buyer_id,
    state: [names(claim.state), !(failure && awaits === "receipt") && awaited(awaits, {}, "")].filter(Boolean).join(" · "),
    approver: claim.approved_by?.replace(/ \(merchant\)$/, "") ?? (awaits === "approval" && t("nobodyYet")),
    reason: [...new Set([gap, claim.reason])].map((each) => reasons(each, {}, "")).filter(Boolean).join(" · "),
    review: review && h(claim.in_doubt ? "strong" : "span", changeOf(review)),
    clause: claim.clause,
    channel: claim.channel && names(claim.channel),
    proofs: claim.proofs.map((each) => names(each)).join(" · "),
    due: awaits && claim.due && moment(claim.due),
  };
  return h("article.card.stack",
    h("div.bar",
      h("span.grow",
        h("strong", `${t(claim.kind)} ${gap && !amount ? t("unknown") : money(amount)} `),
        failure ? tag(t("payoutFailed"), "alert") : tag(names(outcome), outcome === "paid" ? "good" : "")),
      h("time", moment(claim.opened_at))),
    failure && h("p.notice.alert", t(`failure.${failure}`, {}, t("failure", claim)), awaits === "receipt" && ` ${t("retrying")}`),
    h("dl", Object.entries(facts).map(([name, value]) => value && [h("dt", t(name)), h("dd", value)])),
    h("p.said", claim.draft),
    open && claim.answers.length > 0 && h("details", h("summary", t("answers")), claim.answers.map((each) => h("p", each))),
    h("div.bar",
      awaits === "approval" &&
        button(t(wanted, { amount: money(amount) }), () => decide({ do: "approve", action: wanted, amount, amount_today: review?.today }), ".primary"),
      awaits === "approval" && claim.in_doubt && button(t("reprice"), () => decide({ do: "retry" })),
      awaits === "payment_system" && desk.demo &&
        button(t("pretend"), () => api(`/demo/payouts/${claim.id}`, "POST").then(refresh), ".primary"),
      awaits === "call" && asks("call"),
      awaits === "staff" && (gap || claim.reason !== "shadow") && button(t("retry"), () => decide({ do: "retry" })),
      open && claim.kind === "carrier" && claim.channel && asks("receive"),
      open && awaits !== "receipt" && [asks("settle"), asks("refuse")],
      button(t("export"), () => download(`${BASE}/${claim.id}/archive`, `claim-${claim.id}.json`), ".quiet")),
    slot);
}

function changeOf({ reason, claimed, today }) {
  const priced = ["fell", "ended", "revoked", "changed"].includes(reason);
  return t("reviewed", { claimed: money(claimed), today: priced ? money(today) : t("unknown"), why: reasons(reason, {}, "") });
}

function decisionForm(name, decide, cancel, amount) {
  const control = (key, kind) => {
    const required = name !== "call" && key !== "note";
    if (kind === "amount") return amountInput(key, amount, { required });
    return kind === "checkbox" ? checkbox(key, false) : input(key, "", { type: kind, required });
  };
  const given = (typed) => Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== "" && value !== null));
  return h("div.item", form({ submit: (typed) => decide({ do: name, ...given(typed) }), cancel },
    Object.entries(FORMS[name]).map(([key, kind]) => field(t(key === "clause" ? "cited" : key), control(key, kind)))));
}

/** The query that names who acts, or undefined if they would not say. The merchant's key names nobody. */
async function person() {
  if (!desk.merchant) return "";
  const name = sessionStorage.getItem("desk.person") ??
    (await ask({ title: t("who"), label: t("goOn") }, field(t("person"), input("name", "", { required: true, maxlength: 40 }))))?.name;
  if (!name) return;
  sessionStorage.setItem("desk.person", name);
  return `?${new URLSearchParams({ name })}`;
}

function eligible(list, signal) {
  const refresh = watch(list, signal, 600, async () => {
    const kinds = ["price_protection", "carrier"];
    const found = await Promise.all(kinds.map((kind) => api(`${BASE}/eligible?kind=${kind}`)));
    const row = (kind, { order_id, order_label, amount, clause }) =>
      h("div.bar",
        h("span.grow", button(order_label, () => openOrder(order_id), ".small")),
        h("strong", amount ? money(amount) : names(clause)),
        kind === "carrier" && button(t("open"), () => api(BASE, "POST", { kind, order_id }).then(refresh)));
    paint(list, found, () => kinds.map((kind, n) =>
      h("section.card.stack", h("div", h("h2", t(kind)), h("small", t(`eligible.${kind}`))),
        found[n].length ? found[n].map((each) => row(kind, each)) : h("p.soft", t("noOrders")))));
  });
}

function rollout(list, signal) {
  const refresh = live(list, signal, 600, () => api(`${BASE}/report`), (found) =>
    [h("p.soft", t("rolloutNote")), h("div.columns", found.map((each) => readiness(each, refresh)))]);
}

function readiness(report, refresh) {
  const runDrills = async () => {
    const by = await person();
    if (by === undefined) return;
    try {
      for (const { name } of report.drills) await api(`${BASE}/drills/${report.kind}/${name}${by}`, "PUT");
    } finally {
      await refresh();
    }
  };
  return h("section.card.stack",
    h("div.bar", h("strong.grow", t(report.kind)), h("span.tag", names(report.stage))),
    report.requested_stage && waitingStep(report, refresh),
    report.history.map((step) =>
      h("small", `${moment(step.at)} · ${names(step.previous)} → ${names(step.stage)} · ${t(step.by ? "overridden" : "earned", step)}`)),
    h("h3", t("opened", report)),
    ["paid", "accepted"].map((each) => pair(names(each), `${report.counts[each] ?? 0} · ${money(report.amounts[each] ?? 0)}`)),
    pair(t("replans"), report.replans_per_100?.toFixed(1) ?? "–"),
    report.weeks.filter((week) => week.claims).map((week) => h("small", `${t("week", { start: week.start.slice(5, 10) })}: ${t("rates", week)}`)),
    report.gates.map(({ name, met, of, passed }) =>
      h("div.pair", h("span", names(name)), h(passed ? "span.tag.good" : "span.tag.alert", `${met} / ${of}`))),
    h("div.bar", h("h3.grow", t("drills")), button(t("run"), runDrills)),
    h("small", t("drillNote")),
    report.drills.map(drillResult));
}

function waitingStep({ kind, stage, requested_stage, unmet }, refresh) {
  const slot = h("div.stack");
  const override = async ({ why }) => {
    const by = await person();
    if (by) await api(`${BASE}/stages/${kind}${by}`, "PUT", { stage: requested_stage, reason: why }).then(refresh);
  };
  const values = { stage: names(stage), requested: names(requested_stage), unmet: unmet.map((each) => names(each)).join(" · ") };
  return [
    h("p.notice", t("waiting", values)),
    desk.merchant && h("div.bar", button(t("override"), () => fill(slot, decisionForm("override", override, () => fill(slot))))),
    slot,
  ];
}

function drillResult({ name, passed, by, at, checks, events }) {
  if (!Object.keys(checks).length) return h("div.pair", h("span", names(name)), h("span.tag", t("notRun")));
  return h("details",
    h("summary", names(name), " ", h(passed ? "span.tag.good" : "span.tag.alert", t(passed ? "passed" : "failed"))),
    Object.entries(checks).map(([check, met]) => h("p", `${met ? "✓" : "✗"} ${expectations(check)}`)),
    h("small", `${by} · ${moment(at)} · ${events.join(" → ")}`));
}
