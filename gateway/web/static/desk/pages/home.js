import { api, desk, h, language, money, number, paint, percent, styles, words } from "../kit.js";
import { barList, columnChart } from "../ui/charts.js";
import { glyph } from "../ui/icons.js";
import { empty, watch } from "../ui/states.js";
import { topicName } from "./tickets.js";
import { fallbackName, modelCheck } from "./tools/model-check.js";

await styles(import.meta.url);

const t = words({
  title: ["首页", "Home"],
  lead: ["今天和最近 30 天，按店铺所在时区计算。", "Today and the last 30 days, in the shop's time zone."],
  attention: ["需要处理", "Needs attention"],
  calm: ["没有需要处理的事。", "Nothing needs your attention."],
  behind: ["正在统计最新的会话…", "Still counting the latest conversations…"],
  today: ["今天", "today"],
  month: ["近 30 天", "30 days:"],
  conversations: ["会话", "Conversations"],
  alone: ["AI 独立解决", "Handled by the assistant"],
  quotes: ["报价", "Quotes"],
  orders: ["会话带来的订单", "Orders from chat"],
  revenue: ["会话带来的成交额", "Revenue from chat"],
  helpful: ["好评率", "Rated helpful"],
  byAssistant: ["AI 解决", "Assistant"],
  byStaff: ["转人工或未答上", "Handed off or unanswered"],
  chatDay: ["会话 {conversations}，转人工 {handoffs}，未答上 {unanswered}", "{conversations} in all, {handoffs} handed off, {unanswered} unanswered"],
  salesDay: ["{revenue}，订单 {orders}，报价 {quotes}", "{revenue}; orders: {orders}; quotes: {quotes}"],
  topics: ["问得最多的", "Top questions"],
  unanswered: ["没答上的问题", "Most asked, and unanswered"],
  ratings: ["顾客评价", "Shoppers' ratings"],
  votes: ["有用 {up} · 没用 {down}", "Helpful: {up} · not helpful: {down}"],
  disliked: ["最近被点“没用”的回复", "Latest rated not helpful"],
  model: ["模型", "Model"],
  noModel: ["没有接入模型。AI 客服靠规则和模板回答，不花钱。", "No model is set. The assistant answers by its own rules and templates, at no cost."],
  modelReplies: ["用到模型的回复", "Replies that used it"],
  tokens: ["Token 用量", "Tokens"],
  fallbacks: ["改用规则或模板", "Fallbacks"],
  both: ["今天 {today} · 30 天 {month}", "{today} today · {month} in 30 days"],
  nothing: ["还没有数据", "Nothing yet"],
  noQuestions: ["都答上了", "None"],
  noRatings: ["还没有人评价", "No ratings yet"],
  welcome: ["还没有顾客来过", "No shopper has written yet"],
  welcomeNote: ["先自己当一回顾客，看看 AI 怎么回答。顾客来了，这里会有图表。", "Be the first, and see how the assistant answers. Charts appear here as shoppers come."],
  tryIt: ["试一试", "Try it"],
  addOffer: ["新建优惠", "Add an offer"],
  addAnswer: ["添加回答", "Add an answer"],
  setShipping: ["设置运费", "Set shipping"],
  counting: ["这些数字是怎么算的", "How each figure is counted"],
  "how.conversations": ["顾客发过消息的会话，每个每天算一次。“试一试”和模拟买家不计入。", "Those in which the shopper wrote, once on each day that they did. Try it and simulated shoppers are left out."],
  "how.alone": ["当天没有转人工、没有客服回复，也没有答不上或没读懂的问题的会话所占的比例。", "The share that had, that day, no handoff, no staff reply, and no message left unanswered or not understood."],
  "how.quotes": ["AI 在会话里发出的签名报价。改了购物车再报一次，算另一个。", "Signed quotes that the assistant sent. Pricing a changed cart counts again."],
  "how.orders": ["用会话里的报价下单、已付款且未取消的订单，算在下单那天。", "Paid, uncancelled orders placed from a quote in a chat, on the day that they were placed."],
  "how.revenue": ["这些订单的金额，含运费，减去退款。", "Those orders' totals, with shipping and less refunds."],
  "how.helpful": ["顾客对 AI 回复点的“有用”占全部评价的比例。", "The share of thumbs on the assistant's replies that point up."],
  "how.topics": ["近 30 天问到该话题的会话数。", "Conversations that asked about the topic, in 30 days."],
  "how.model": ["由模型理解或撰写的回复，以及回复前用掉的 token。模型出错、超时或草稿没通过检查时，算一次改用。", "Replies that the model read or worded, and the tokens spent before they went out. A fallback is a reply for which it failed, was late or was refused."],
});

// In order of urgency: the page that deals with it, its icon, and whether it is urgent.
const ATTENTION = {
  paused_shop: ["products", "alert", true],
  failed_payouts: ["claims", "alert", true],
  file_errors: ["changes", "alert", true],
  inbox: ["inbox", "inbox", true],
  waiting_change: ["changes", "check"],
  paused_offers: ["changes", "tag"],
  store_rules: ["changes", "plug"],
  claims: ["claims", "shield"],
  tickets: ["tickets", "ticket"],
  webhooks: ["webhooks", "plug"],
  paused_products: ["products", "box"],
  questions: ["questions", "help"],
};

const needs = words({
  paused_shop: ["全店已暂停报价", "Quoting is paused for the whole shop"],
  failed_payouts: ["{n} 笔退款失败", "Failed payouts: {n}"],
  file_errors: ["店铺文件有错误，改动没有生效", "The shop's files have errors, so edits are not live"],
  inbox: ["{n} 位顾客在等回复", "Shoppers waiting: {n}"],
  waiting_change: ["有改动等待确认", "A change waits for confirmation"],
  paused_offers: ["{n} 个优惠已暂停", "Paused offers: {n}"],
  store_rules: ["网店的优惠和运费等待确认", "Your store's offers and rates wait for confirmation"],
  claims: ["{n} 笔理赔等人处理", "Claims for staff: {n}"],
  tickets: ["{n} 个工单待处理", "Open tickets: {n}"],
  webhooks: ["{n} 个事件没有送达", "Undelivered webhooks: {n}"],
  paused_products: ["{n} 件商品已暂停报价", "Paused products: {n}"],
  questions: ["{n} 个问题没答上", "Unanswered questions: {n}"],
});

export const title = t("title");
export const lead = t("lead");
export const icon = "home";

const share = (part, whole) => (whole ? percent(part / whole) : "–");
const dayName = (day) => new Date(day).toLocaleDateString(language, { month: "short", day: "numeric", timeZone: "UTC" });
const zeroed = (figures) => new Proxy(figures, { get: (all, name) => all[name] ?? 0 });

function total(days) {
  const sums = {};
  for (const [name, value] of days.flatMap(Object.entries)) sums[name] = (sums[name] ?? 0) + value;
  return sums;
}

/** The figures whose names begin with `prefix`, largest first. */
const ranked = (figures, prefix, label) => Object.entries(figures).filter(([name]) => name.startsWith(prefix))
  .sort((a, b) => b[1] - a[1]).slice(0, 7).map(([name, value]) => [label(name.slice(prefix.length)), value]);

export function show(root, signal) {
  const [attention, figures, note] = [h("div"), h("div.stack"), h("small", { role: "status" })];
  const explained = ["conversations", "alone", "quotes", "orders", "revenue", "helpful", "topics", "model"];
  root.append(attention, note, figures, h("details.card.counting", h("summary", t("counting")),
    h("dl", explained.map((name) => [h("dt", t(name)), h("dd", t(`how.${name}`))]))));
  const refresh = watch(figures, signal, 10, async () => {
    const { attention: more, store_problems, behind, ...found } = await api("/v1/console/home");
    const counts = { ...desk.counts, ...more };
    paint(attention, [counts, store_problems], () => attentionCard(counts, store_problems));
    paint(figures, found, () => report(found));
    note.textContent = behind ? t("behind") : "";
    if (behind) setTimeout(refresh, 200);
  });
}

function attentionCard(counts, storeProblems) {
  const items = Object.entries(ATTENTION).filter(([name]) => counts[name]).map(([name, [page, picture, urgent]]) =>
    h(urgent ? "a.urgent" : "a", { href: `#${page}` }, glyph(picture), needs(name, { n: number(counts[name]) })));
  const problems = storeProblems.map((text) => h("p.urgent", glyph("plug"), text));
  if (!items.length && !problems.length) return h("p.card.calm", glyph("check"), t("calm"));
  return h("section.card.attention", h("h2", t("attention")), h("div", items), problems);
}

const panel = (name, ...children) => h("section.card.stack", h("h2", t(name)), children);
const orElse = (rows, name) => (rows.length ? rows : h("p.soft", t(name)));

function report({ days, ratings, disliked, unanswered, model }) {
  const daily = Object.entries(days).map(([day, figures]) => [dayName(day), zeroed(figures)]);
  const sums = total(Object.values(days));
  const [today, month] = [daily.at(-1)[1], zeroed(sums)];
  const tile = (name, read) => h("section.card.tile", h("h3", t(name)),
    h("p", h("b", read(today, ratings.today)), " ", h("small", t("today"))),
    h("p", t("month"), " ", h("b", read(month, ratings.month))));
  const tiles = h("div.tiles",
    tile("conversations", (f) => number(f.conversations)),
    tile("alone", (f) => share(f.conversations - f.needed_staff, f.conversations)),
    tile("helpful", (_, { up, down }) => share(up, up + down)),
    tile("quotes", (f) => number(f.quotes)),
    tile("orders", (f) => number(f.orders)),
    tile("revenue", (f) => money(f.revenue)));
  if (!month.conversations && !month.orders) {
    const first = desk.merchant ? { addOffer: "#offers/", addAnswer: "#knowledge", setShipping: "#settings/shipping" } : {};
    const actions = [h("a.button.primary", { href: "#try" }, t("tryIt")), Object.entries(first).map(([name, href]) => h("a.button", { href }, t(name)))];
    return [h("div.card", empty(t("welcome"), t("welcomeNote"), { icon: "chat", actions })), tiles, modelPanel(model, today, month, sums)];
  }
  const chats = daily.map(([label, f]) => ({ label, parts: [f.conversations - f.needed_staff, f.needed_staff], text: t("chatDay", f) }));
  const sales = daily.map(([label, f]) =>
    ({ label, parts: [f.revenue], text: t("salesDay", { revenue: money(f.revenue), orders: f.orders, quotes: f.quotes }) }));
  const compact = new Intl.NumberFormat(language, { notation: "compact" }).format;
  const link = (href, text, aside) => h("a.pair", { href }, h("span", text), aside);
  return [tiles, h("div.panels",
    panel("conversations", columnChart(t("conversations"), chats, compact),
      h("p.bar", h("small.key", t("byAssistant")), h("small.key", t("byStaff")))),
    panel("revenue", columnChart(t("revenue"), sales, (minor) => compact(minor / 10 ** desk.decimals), 10 ** (desk.decimals + 1))),
    panel("topics", orElse(barList(ranked(sums, "topic/", topicName), number), "nothing")),
    panel("unanswered", orElse(unanswered.map(({ text, count }) => link("#questions", text, h("b", number(count)))), "noQuestions")),
    panel("ratings", h("p.soft", ratings.month.up + ratings.month.down ? t("votes", ratings.month) : t("noRatings")),
      disliked.length > 0 && h("h3", t("disliked")),
      disliked.map(({ conversation_id, question, answer }) => link(`#inbox/${conversation_id}`, (question || answer).slice(0, 80), glyph("next")))),
    modelPanel(model, today, month, sums))];
}

function modelPanel(model, today, month, sums) {
  if (!model) return panel("model", h("p.soft", t("noModel")), modelCheck());
  const fallbacks = (f) => Object.keys(sums).reduce((sum, name) => sum + (name.startsWith("fallback/") ? f[name] : 0), 0);
  const both = (name, read) => h("div.pair", h("span", t(name)), h("small", t("both", { today: read(today), month: read(month) })));
  return panel("model", h("p.soft", model),
    both("modelReplies", (f) => share(f.model_replies, f.replies)),
    both("tokens", (f) => number(f.model_tokens)),
    both("fallbacks", (f) => number(fallbacks(f))),
    barList(ranked(sums, "fallback/", fallbackName), number), modelCheck());
}
