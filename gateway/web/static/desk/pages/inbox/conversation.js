// One conversation: its transcript, who has it, and what is known of the buyer.
import { api, button, desk, download, fill, h, moment, money, paint, pair, poll, shopperName, staffName, words } from "../../kit.js";
import { empty } from "../../ui/states.js";
import { composer } from "./composer.js";
import { ticketCard } from "../tickets.js";
import { why } from "./why.js";

const t = words({
  waiting: ["等待回复", "Waiting"],
  with_staff: ["人工接待中", "With staff"],
  with_assistant: ["AI 接待中", "With the assistant"],
  back: ["返回列表", "Back to the inbox"],
  takeOver: ["接管", "Take over"],
  handBack: ["交还 AI", "Hand back"],
  details: ["资料", "Details"],
  earlier: ["更早的消息", "Earlier messages"],
  gone: ["这个会话已过期或已删除", "This conversation has expired or been erased"],
  shopper: ["顾客", "Shopper"],
  ai: ["AI 客服", "Assistant"],
  staff: ["客服", "Staff"],
  took_over: ["{by} 接管了会话", "{by} took over"],
  handed_back: ["{by} 交还给了 AI", "{by} handed back to the assistant"],
  timed_out: ["无人接入，已交还给 AI", "Nobody picked up, so it went back to the assistant"],
  buyer: ["顾客", "Buyer"],
  guest: ["未登录", "Not signed in"],
  cart: ["购物车", "Cart"],
  noCart: ["还没有选商品", "Nothing chosen yet"],
  orders: ["最近的订单", "Recent orders"],
  tickets: ["工单", "Tickets"],
  download: ["下载附件", "Download"],
  undelivered: ["未送达", "Not delivered"],
  quote: ["已签名报价", "Signed quote"],
  pending: ["待付款", "Pending"],
  paid: ["已付款", "Paid"],
  shipped: ["已发货", "Shipped"],
  delivered: ["已签收", "Delivered"],
  cancelled: ["已取消", "Cancelled"],
});

const REREAD = 10; // lines, since a channel may give up on one after it is drawn

export const stateName = t;

export function showConversation(root, signal, id, onChange) {
  const path = `/v1/desk/conversations/${id}`;
  const head = h("header");
  const log = h("div.log", { role: "log", tabindex: 0 });
  const side = h("aside.stack");
  const changed = () => Promise.all([refresh(), onChange()]);
  const noted = new Set();
  let last;
  let overlap = 0;

  const refresh = poll(signal, 1.5, async () => {
    const found = await api(last ? `${path}?after=${Math.max(last - overlap, 0)}` : path).catch((error) => {
      if (error.status !== 404) throw error;
      fill(root, empty(t("gone"), h("a", { href: "#inbox" }, t("back"))));
    });
    if (!found) return;
    const { state, by, buyer, cart, orders, tickets, actions } = found;
    const messages = found.messages.filter((line) => line.id > (last ?? 0));
    overlap = found.channel === "web" ? 0 : REREAD;
    for (const line of found.messages.filter((each) => each.undelivered)) {
      log.querySelector(`[data-line="${line.id}"]:not(.undelivered)`)?.replaceWith(bubble(line, actions, path));
    }
    paint(head, [state, by], () => heading(found, path, changed, root));
    paint(side, [buyer, cart, orders, tickets], () => facts(found, refresh));

    const atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
    const news = actions.filter((each) => each.did !== "replied" && !noted.has(each.at + each.did));
    news.forEach((each) => noted.add(each.at + each.did));
    if (!last) log.append(earlier(messages, path));
    log.append(...[
      ...messages.map((line) => [line.id, bubble(line, actions, path)]),
      ...news.map((each) => [Number(each.subject) + 0.5, h("p.event", t(each.did, { by: staffName(each.by) }))]),
    ].sort((a, b) => a[0] - b[0]).map(([, element]) => element));
    last = messages.at(-1)?.id ?? last;
    if (atEnd || messages.at(-1)?.author === "staff") log.scrollTop = log.scrollHeight;
  });
  root.append(head, log, composer(path, changed), side);
}

function earlier([first], path) {
  if (!(first?.id > 1)) return "";
  const more = button(t("earlier"), async () => {
    const { messages, actions } = await api(`${path}?before=${first.id}`);
    more.replaceWith(earlier(messages, path), ...messages.map((line) => bubble(line, actions, path)));
  });
  return more;
}

function heading({ id, buyer, state, by }, path, changed, root) {
  const giveTo = (owner) => () => api(`${path}/owner`, "PUT", { owner }).then(changed);
  return [
    h("a.back", { href: "#inbox", "aria-label": t("back") }, "‹"),
    h("div.who", h("h1", shopperName(buyer?.id, id)), h(`small.${state}`, t(state), by && ` · ${staffName(by)}`)),
    button(t("details"), () => root.classList.toggle("details"), ".quiet.narrow"),
    state !== "with_assistant" && button(t("handBack"), giveTo("ai")),
    by !== desk.name && button(t("takeOver"), giveTo("staff"), ".primary"),
  ];
}

function bubble(line, actions, path) {
  const by = actions.find((each) => each.did === "replied" && Number(each.subject) === line.id)?.by;
  const sum = (label, total) => pair(label, money(total), ".sum");
  return h(`article.line.${line.author}${line.undelivered ? ".undelivered" : ""}`, { "data-line": line.id },
    h("small", by ? staffName(by) : t(line.author), " · ", moment(line.at),
      line.undelivered && [" ", h("span.tag.alert", t("undelivered"))]),
    h("div.bubble", line.text,
      line.cards.map((card) => sum(card.title, card.total)),
      line.quote && sum(t("quote"), line.quote.total)),
    line.attachment && button(t("download"), () => download(`${path}/attachments/${line.id}`, `attachment-${line.id}`)),
    line.author === "ai" && why(`${path}/audit/${line.version}`, line));
}

const facts = ({ id, buyer, cart, orders, tickets }, refresh) => [
  h("h2", t("buyer")),
  h("div", h("strong", shopperName(buyer?.id, id)), h("p.bar",
    buyer ? buyer.tags.map((tag) => h("span.tag.good", desk.buyer_tags[tag.toLowerCase()] ?? tag)) : h("small", t("guest")))),
  h("h2", t("cart")),
  cart.length
    ? cart.map((item) => pair([item.title, " ", h("small", item.variant)], `× ${item.quantity}`))
    : h("small", t("noCart")),
  orders.length > 0 && h("h2", t("orders")),
  orders.map((order) =>
    pair([order.number || order.id, " ", h("span.tag", t(order.status))], order.total !== null && money(order.total))),
  tickets.length > 0 && h("h2", t("tickets")),
  tickets.map((ticket) => ticketCard(ticket, refresh)),
];
