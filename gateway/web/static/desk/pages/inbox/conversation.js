// One conversation: its transcript, who has it, and what is known of the buyer.
import { api, button, desk, fill, h, moment, money, paint, paintEach, pair, shopperName, staffName, tag, toast, words } from "../../kit.js";
import { ask, confirmed } from "../../ui/dialogs.js";
import { field, select } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { empty, watch } from "../../ui/states.js";
import { ticketCard } from "../tickets.js";
import { composer } from "./composer.js";
import { openOrder, statusTag } from "./order.js";
import { attachment, photos } from "./photos.js";
import { why } from "./why.js";

const t = words({
  waiting: ["等待回复", "Waiting"],
  with_staff: ["人工接待中", "With staff"],
  with_assistant: ["AI 接待中", "With the assistant"],
  back: ["返回列表", "Back to the inbox"],
  takeOver: ["接管", "Take over"],
  handBack: ["交还 AI", "Hand back"],
  resolve: ["解决", "Resolve"],
  resolvedNote: ["已解决。顾客再来消息时，由 AI 接待。", "Resolved. The assistant answers if they write again."],
  assign: ["分配", "Assign"],
  assignTo: ["交给谁", "Who should have it"],
  nobody: ["不分配，放回队列", "Nobody: back in the queue"],
  held: ["{by} 正在接待这位顾客", "{by} has this conversation"],
  heldNote: ["继续的话，{by} 就不再负责这个会话。", "If you go on, it is no longer theirs."],
  goOn: ["仍然继续", "Go on anyway"],
  details: ["资料", "Details"],
  earlier: ["更早的消息", "Earlier messages"],
  gone: ["这个会话已过期或已删除", "This conversation has expired or been erased"],
  shopper: ["顾客", "Shopper"],
  ai: ["AI 客服", "Assistant"],
  staff: ["客服", "Staff"],
  took_over: ["{by} 接管了会话", "{by} took over"],
  handed_back: ["{by} 交还给了 AI", "{by} handed back to the assistant"],
  timed_out: ["无人接入，已交还给 AI", "Nobody picked up, so it went back to the assistant"],
  resolved: ["{by} 已解决", "{by} resolved it"],
  assigned: ["{by} 分配给了 {to}", "{by} assigned it to {to}"],
  released: ["已放回队列", "Put back in the queue"],
  read: ["{by} 已读留言", "{by} read the message"],
  note: ["内部备注 · {by}", "Private note · {by}"],
  up: ["顾客觉得有用", "Rated helpful"],
  down: ["顾客觉得没用", "Rated not helpful"],
  buyer: ["顾客", "Buyer"],
  guest: ["未登录", "Not signed in"],
  cart: ["购物车", "Cart"],
  noCart: ["还没有选商品", "Nothing chosen yet"],
  orders: ["最近的订单", "Recent orders"],
  tickets: ["工单", "Tickets"],
  undelivered: ["未送达", "Not delivered"],
  quote: ["已签名报价", "Signed quote"],
});

const REREAD = 10; // lines, since a channel may give up on one after it is drawn

export const stateName = t;

const back = () => h("a.back", { href: "#inbox", "aria-label": t("back") }, glyph("back"));

/** A buyer's initial, in a colour that is always theirs. A guest gets a figure. */
export function avatar(buyerId) {
  const letters = [...(buyerId ?? "")];
  const hue = letters.reduce((sum, letter) => (sum * 31 + letter.codePointAt(0) * 47) % 360, 0);
  const element = h("span.avatar", { "aria-hidden": true, "data-initial": letters[0] }, !buyerId && glyph("people"));
  if (buyerId) element.style.setProperty("--hue", hue);
  return element;
}

export function showConversation(root, signal, id, onChange) {
  const path = `/v1/desk/conversations/${id}`;
  const [head, log, side] = [h("header", back()), h("div.log", { role: "log", tabindex: 0 }), h("aside.stack")];
  const lines = new Map();
  let known; // the latest answer
  let last = 0;

  /** Asks first if a colleague has the conversation. Resolves to whether the step was taken. */
  async function step(body) {
    const take = (anyway) => api(`/v1/console/conversations/${id}/steps`, "POST", { ...body, anyway });
    try {
      await take(false);
    } catch (error) {
      if (error.kind !== "conversation-held") throw error;
      await refresh();
      const by = staffName(known.by ?? t("staff"));
      if (!(await confirmed(t("held", { by }), t("heldNote", { by }), t("goOn")))) return false;
      await take(true);
    }
    onChange();
    await refresh();
    return true;
  }

  function draw() {
    const first = Math.min(...lines.keys());
    const earlier = async () => {
      for (const line of (await api(`${path}?before=${first}`)).messages) lines.set(line.id, line);
      draw();
    };
    const entries = timeline(known, [...lines.values()]).filter((each) => first === 1 || !lines.size || each.place >= first);
    paintEach(log, [...(lines.size && first > 1 ? [{ id: `before ${first}` }] : []), ...entries], (entry) =>
      entry.line ? bubble(entry, id) : entry.note ? noteBubble(entry.note) : entry.action ? event(entry.action) : button(t("earlier"), earlier));
  }

  const refresh = watch(log, signal, 1.5, async () => {
    const overlap = known?.channel === "web" ? 0 : REREAD;
    const found = await api(last ? `${path}?after=${Math.max(last - overlap, 0)}` : path).catch((error) => {
      if (error.status !== 404) throw error;
      fill(root, empty(t("gone"), h("a", { href: "#inbox" }, t("back")), { icon: "history" }));
    });
    if (!found) return;
    const { state, by, buyer, cart, orders, tickets, messages, notes } = found;
    const unread = state === "with_assistant" && Boolean(found.waiting_since);
    if (unread && !known) step({ do: "read" }).catch((error) => toast(error.message));
    const mine = (messages.at(-1)?.id > last && messages.at(-1).author === "staff") || notes.length > known?.notes.length;
    const follow = !known || mine || log.scrollHeight - log.scrollTop - log.clientHeight < 80;
    known = found;
    for (const line of messages) lines.set(line.id, line);
    last = messages.at(-1)?.id ?? last;
    paint(head, [state, by, unread], () => heading(found, unread, step, root));
    paint(side, [buyer, cart, orders, tickets], () => facts(found, refresh));
    draw();
    if (follow) log.scrollTop = log.scrollHeight;
  });
  root.append(head, log, composer(id, step, refresh), side);
}

/** Lines, notes and staff's actions, in order. The last two follow the line that they were made after. */
function timeline({ actions, notes, ratings }, lines) {
  const authors = new Map(actions.filter((each) => each.did === "replied").map((each) => [Number(each.subject), each.by]));
  return [
    ...lines.map((line) => ({ id: line.id, place: line.id, line, by: authors.get(line.id), rating: ratings[line.id] })),
    ...notes.map((note) => ({ id: `note ${note.id}`, place: note.after_line + 0.5, at: note.at, note })),
    ...actions.filter((each) => each.did !== "replied").map((action, n) =>
      ({ id: `action ${n}`, place: Number(action.subject) + 0.5, at: action.at, action })),
  ].sort((a, b) => a.place - b.place || new Date(a.at) - new Date(b.at));
}

function heading({ id, buyer, state, by }, unread, step, root) {
  async function assign() {
    const people = (await api("/v1/console/team")).map(({ name }) => [name, staffName(name)]);
    const chosen = await ask({ title: t("assign"), label: t("assign") },
      field(t("assignTo"), select("to", [...people, ...(by ? [["", t("nobody")]] : [])], by ?? desk.name)));
    if (chosen) await step({ do: "assign", to: chosen.to || null });
  }
  const resolve = async () => (await step({ do: "resolve" })) && toast(t("resolvedNote"));
  const staffed = state !== "with_assistant";
  return [
    back(),
    avatar(buyer?.id),
    h("div.who", h("h1", shopperName(buyer?.id, id)), h(`small.${state}`, t(state), by && ` · ${staffName(by)}`)),
    button(t("details"), () => root.classList.toggle("details"), ".quiet.narrow"),
    h("div.steps", { "data-key": "steps" },
      button(t("assign"), assign),
      staffed && button(t("handBack"), () => step({ do: "hand_back" })),
      (staffed || unread) && button(t("resolve"), resolve, by === desk.name ? ".primary" : ""),
      by !== desk.name && button(t("takeOver"), () => step({ do: "take_over" }), ".primary")),
  ];
}

const event = ({ did, by, to, at }) => h("p.event", t(did, { by: staffName(by), to: staffName(to) }), " · ", moment(at));

const noteBubble = ({ by, at, text }) =>
  h("article.line.note", h("small", t("note", { by: staffName(by) }), " · ", moment(at)), h("div.bubble", text));

/** A line's text, with the totals of its cards and its quote. */
export function said(line) {
  const sum = (label, total) => pair(label, money(total), ".sum");
  return line.text && h("div.bubble", line.text,
    line.cards.map((card) => sum(card.title, card.total)),
    line.quote && sum(t("quote"), line.quote.total));
}

function bubble({ line, by, rating }, id) {
  const path = `/v1/desk/conversations/${id}`;
  return h(`article.line.${line.author}`,
    h("small", by ? staffName(by) : t(line.author), " · ", moment(line.at),
      line.undelivered && [" ", tag(t("undelivered"), "alert")],
      rating && [" ", tag(t(rating), rating === "up" ? "good" : "alert")]),
    photos(id, line.photos),
    line.attachment ? attachment(id, line) : said(line),
    line.author === "ai" && why(() => api(`${path}/audit/${line.version}`), line));
}

const facts = ({ id, buyer, cart, orders, tickets }, refresh) => [
  h("h3", t("buyer")),
  h("div", h("strong", shopperName(buyer?.id, id)), h("p.bar",
    buyer ? buyer.tags.map((each) => tag(desk.buyer_tags[each.toLowerCase()] ?? each, "good")) : h("small", t("guest")))),
  h("h3", t("cart")),
  cart.length
    ? cart.map((item) => pair([item.title, " ", h("small", item.variant)], `× ${item.quantity}`))
    : h("small", t("noCart")),
  orders.length > 0 && h("h3", t("orders")),
  orders.map((order) => button(
    [h("span", order.number || order.id), statusTag(order), order.total !== null && h("b", money(order.total))],
    () => openOrder(order.id), ".order")),
  tickets.length > 0 && h("h3", t("tickets")),
  tickets.map((ticket) => ticketCard(ticket, refresh, { inChat: true })),
];
