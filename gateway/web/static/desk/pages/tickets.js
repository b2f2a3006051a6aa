import { api, button, h, moment, paint, poll, shopperName, staffName, words } from "../kit.js";
import { empty } from "../ui/states.js";

const t = words({
  title: ["工单", "Tickets"],
  lead: ["需要人来办的事，先来的排在前面。", "Requests that need a person, oldest first."],
  open: ["待处理", "Open"],
  closed: ["已办结", "Closed"],
  close: ["办结", "Close"],
  reopen: ["重新打开", "Reopen"],
  closedBy: ["{by} 已办结", "Closed by {by}"],
  none: ["这里没有工单", "No tickets here"],
  refused: ["今天有 {count} 个访客请求超出上限，没有生成工单。", "Guests' requests past the limit today, with no ticket: {count}."],
});

const detail = words({
  order: ["订单", "Order"],
  verified: ["已核对是本人订单", "Checked as theirs"],
  reason: ["原因", "Reason"],
  address: ["地址", "Address"],
  title: ["发票抬头", "Invoice title"],
  "out-of-stock": ["库存不足的商品", "Out of stock"],
  "coupon-spent": ["已用完的优惠", "Offer already used up"],
  "over-purchase-limit": ["超出限购的商品", "Over the purchase limit"],
});

export const reasonName = words({
  requested: ["要求人工", "Asked for staff"],
  complaint: ["投诉", "Complaint"],
  danger: ["安全问题", "Danger"],
  anger: ["顾客不满", "Upset"],
  bargain_out_of_rounds: ["议价未谈拢", "Bargaining stalled"],
  bargain_deal_breaker: ["议价触及红线", "Deal-breaker"],
  not_understood: ["AI 没听懂", "Not understood"],
  beyond_policy: ["超出政策", "Beyond policy"],
  attachment: ["图片、语音或文件", "Picture, voice or file"],
  yes: ["是", "Yes"],
  no: ["否", "No"],
});

const topics = words({
  handoff: ["转人工", "Handoff"],
  "channel.late": ["迟到的消息，未自动回复", "Arrived late, not answered"],
  "channel.repeating": ["疑似自动回复，已停止应答", "Looks automatic, not answered"],
  "channel.held": ["超过 24 小时，等顾客来信后发出", "Held until the customer writes"],
  "channel.undelivered": ["消息未送达", "Not delivered"],
  "channel.account": ["渠道账号异常", "The channel refuses the account"],
  order_flagged: ["订单超出库存或限额，请发货或退款", "Order exceeds stock or a limit: fulfil or refund it"],
  price: ["询价", "Price"],
  bargain: ["议价", "Bargaining"],
  recommend: ["求推荐", "Help choosing"],
  product: ["商品咨询", "Product question"],
  shipping: ["配送", "Shipping"],
  order_status: ["查订单、催单", "Order status"],
  order_change: ["修改订单", "Order change"],
  "order_change.address": ["改地址", "Change of address"],
  "order_change.cancel": ["取消订单", "Cancellation"],
  purchase: ["下单", "Buying"],
  return_refund: ["退换货", "Return or refund"],
  price_protection: ["价保", "Price protection"],
  invoice: ["发票", "Invoice"],
  human: ["找人工", "Wants a person"],
  smalltalk: ["寒暄", "Small talk"],
  unknown: ["没有明确的问题", "No clear question"],
});

export const topicName = (topic) => topics(topic, {}, topics(topic.split(".")[0]));
export const title = t("title");
export const icon = "ticket";
export const group = "work";
export const lead = t("lead");

export function show(root, signal, tab) {
  const status = tab === "closed" ? tab : "open";
  const list = h("div.stack");
  const link = (each) => h("a", { href: `#tickets/${each}`, "aria-current": each === status }, t(each));
  root.append(h("div.tabs", ["open", "closed"].map(link)), list);
  const refresh = poll(signal, 4, async () => {
    const found = await api(`/v1/desk/tickets?status=${status}`);
    paint(list, found, () => [
      found.refused_today > 0 && h("p.notice", t("refused", { count: found.refused_today })),
      found.tickets.length ? found.tickets.map((each) => ticketCard(each, refresh)) : empty(t("none")),
    ]);
  });
}

export function ticketCard(ticket, refresh) {
  const open = ticket.status === "open";
  const turn = () => api(`/v1/desk/tickets/${ticket.id}`, "PUT", { status: open ? "closed" : "open" });
  const name = shopperName(ticket.buyer_id, ticket.conversation_id);
  const shown = (value) => (typeof value === "string" ? reasonName(value) : JSON.stringify(value));
  return h("article.card.stack",
    h("div.bar", h("strong.grow", topicName(ticket.topic)), h("time", moment(ticket.opened_at))),
    h("p.said", ticket.summary),
    h("dl", Object.entries(ticket.details).map(([key, value]) => [h("dt", detail(key)), h("dd", shown(value))])),
    h("div.bar",
      h("span.grow", ticket.conversation_id ? h("a", { href: `#inbox/${ticket.conversation_id}` }, name) : name),
      !open && h("small", t("closedBy", { by: staffName(ticket.changed_by) })),
      button(t(open ? "close" : "reopen"), () => turn().then(refresh))));
}
