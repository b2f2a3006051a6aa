import { api, button, h, moment, shopperName, staffName, tabs, tag, toast, words } from "../kit.js";
import { ask } from "../ui/dialogs.js";
import { field, textarea } from "../ui/forms.js";
import { empty } from "../ui/states.js";
import { pagedList } from "../ui/tables.js";
import { openOrder } from "./inbox/order.js";
import { photos } from "./inbox/photos.js";

const t = words({
  title: ["工单", "Tickets"],
  lead: ["需要人来办的事，先来的排在前面。", "Requests that need a person, oldest first."],
  open: ["待处理", "Open"],
  closed: ["已办结", "Closed"],
  close: ["办结", "Close"],
  closeQuietly: ["办结，不通知", "Close silently"],
  reopen: ["重新打开", "Reopen"],
  closedBy: ["{by} 已办结", "Closed by {by}"],
  search: ["搜索内容、订单号或顾客", "Search words, orders or buyers"],
  "none.open": ["没有待处理的工单", "No open tickets"],
  "note.open": ["顾客申请退换、改单或找人工时，会生成工单。", "One opens when a shopper asks for a return, a change or a person."],
  "none.closed": ["还没有办结的工单", "No closed tickets yet"],
  "do.done": ["已办好", "Mark done"],
  "do.declined": ["不予办理", "Decline"],
  "ask.done": ["告诉顾客已经办好", "Tell the shopper that it is done"],
  "ask.declined": ["告诉顾客不能办理", "Tell the shopper that it is declined"],
  doneHint: ["退款、改地址、拦截包裹，请先在您的店铺后台完成，这里不会代办。", "Make the refund, change the address or stop the parcel in your store first. This does none of them."],
  note: ["附言（顾客会看到，可不填）", "A word for the shopper (optional)"],
  tell: ["办结并通知", "Close and tell them"],
  first: ["{by} 已经先办结了这个工单。", "{by} had already closed this ticket."],
  done: ["已办好", "Done"],
  declined: ["未予办理", "Declined"],
  withdrawn: ["顾客已撤回", "Withdrawn"],
  amended: ["顾客改过", "Amended"],
  assistant: ["AI 客服", "the assistant"],
  shopper: ["顾客", "the shopper"],
  refused: ["今天有 {count} 个访客请求超出上限，没有生成工单。", "Guests' requests past the limit today, with no ticket: {count}."],
});

const detail = words({
  order: ["订单", "Order"],
  verified: ["已核对是本人订单", "Checked as theirs"],
  reason: ["原因", "Reason"],
  address: ["地址", "Address"],
  guest: ["未登录", "A guest"],
  items: ["商品", "Items"],
  refund: ["应退", "Refund due"],
  postage: ["退货运费", "Return postage"],
  wanted: ["想换成", "Wanted instead"],
  faulty: ["质量问题", "Faulty"],
  policy: ["售后政策", "Your policy"],
  automatic: ["自动办理", "Automatic attempt"],
  cause: ["失败原因", "Cause"],
  reference: ["回执编号", "Reference"],
  change: ["要改的内容", "Change"],
  invoice: ["开票信息", "Invoice details"],
  request: ["申请", "Request"],
  team: ["交给", "For"],
  product: ["商品", "Product"],
  contact: ["联系方式", "Contact"],
  day: ["日期", "Day"],
  title: ["发票抬头", "Invoice title"],
  "out-of-stock": ["库存不足的商品", "Out of stock"],
  "coupon-spent": ["已用完的优惠", "Offer already used up"],
  "over-purchase-limit": ["超出限购的商品", "Over the purchase limit"],
});

const coded = words({
  "postage.buyer": ["买家承担", "The buyer pays"],
  "postage.shop": ["店铺承担", "The shop pays"],
  "policy.within": ["符合", "Within it"],
  "policy.unstated": ["店铺没有规定", "It does not say"],
  "policy.shipped": ["订单已发货", "The order has shipped"],
  "policy.too_late": ["已过可修改的时间", "Too late to change"],
  "policy.not_shipped": ["订单还没发货", "The order has not shipped"],
  "policy.returned": ["已经退过", "Already returned"],
  "policy.cancelled": ["订单已取消", "The order is cancelled"],
  "policy.past_window": ["已过退换期限", "Past the return window"],
  "policy.not_returnable": ["不支持退换", "Not returnable"],
  "automatic.done": ["已办好", "Carried out"],
  "automatic.refused": ["被店铺系统拒绝", "Your store refused it"],
  "automatic.failed": ["结果不明，可能已经办了，请先核对", "No clear answer, so it may have been carried out: check first"],
  "automatic.shipped": ["未办：订单已发货", "Not made: the order has shipped"],
  "automatic.not_allowed": ["未办：政策不允许", "Not made: your policy does not allow it"],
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
  attachment: ["发来附件", "Attachment"],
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
export const lead = t("lead");

export function show(root, signal, tab) {
  const status = tab === "closed" ? tab : "open";
  const refused = h("p.notice");
  root.append(tabs("tickets", ["open", "closed"], status, t), refused);
  const refresh = pagedList(root, signal, {
    search: t("search"),
    seconds: 4,
    async load(view) {
      const found = await api(`/v1/console/tickets?${new URLSearchParams({ status, ...view })}`);
      refused.textContent = found.refused_today ? t("refused", { count: found.refused_today }) : "";
      return found;
    },
    draw: (tickets) => tickets.map((each) => ticketCard(each, refresh)),
    none: () => empty(t(`none.${status}`), t(`note.${status}`, {}, ""), { icon: "ticket" }),
  });
}

const URGENT = ["danger", "complaint", "anger"];
const closer = (by) => (["assistant", "shopper"].includes(by) ? t(by) : staffName(by));

export function ticketCard(ticket, refresh, { inChat } = {}) {
  const { id, status, topic, outcome, conversation_id, change } = ticket;
  const set = async (body) => {
    const now = await api(`/v1/desk/tickets/${id}`, "PUT", body);
    if (body.outcome && (now.outcome !== body.outcome || now.note !== body.note)) toast(t("first", { by: closer(now.changed_by) }));
    await refresh();
  };
  const ending = (outcome, kind) => button(t(`do.${outcome}`), () =>
    ask({ title: t(`ask.${outcome}`), label: t("tell"), submit: ({ note }) => set({ status: "closed", outcome, note }) },
      h("p.said", ticket.summary), outcome === "done" && h("p.soft", t("doneHint")),
      field(t("note"), textarea("note", "", { maxlength: 500 }))), kind);
  const shown = (key, value) => {
    if (key === "order" && (change || ticket.details.verified === "yes")) return button(value, () => openOrder(change?.order_id ?? value), ".small");
    return typeof value === "string" ? coded(`${key}.${value}`, {}, reasonName(value)) : JSON.stringify(value);
  };
  const name = shopperName(ticket.buyer_id, conversation_id);
  const isRequest = conversation_id && !/^(handoff|channel|order_flagged)/.test(topic);
  const { reason, ...others } = ticket.details;
  const handoff = topic.startsWith("handoff");
  return h("article.card.stack", { "data-key": id },
    h("div.bar",
      h("strong", ticket.details.request ?? topicName(topic)),
      handoff && reason && tag(reasonName(reason), URGENT.includes(reason) ? "alert" : ""),
      outcome && tag(t(outcome), outcome === "done" ? "good" : ""),
      status === "open" && ticket.amended_at && tag(t("amended"), "warn"),
      h("span.grow"), h("time", moment(ticket.opened_at))),
    h("p.said", ticket.summary),
    !inChat && photos(conversation_id, ticket.photos),
    h("dl", Object.entries(handoff ? others : ticket.details).map(([key, value]) => [h("dt", detail(key)), h("dd", shown(key, value))])),
    h("p.said", ticket.note),
    h("div.bar",
      h("span.spread", !inChat && (conversation_id ? h("a", { href: `#inbox/${conversation_id}` }, name) : name)),
      h("div.bar.end", status === "open"
        ? [button(t(isRequest ? "closeQuietly" : "close"), () => set({ status: "closed" }), isRequest ? ".quiet" : ""), isRequest && [ending("declined"), ending("done", ".primary")]]
        : [h("small", t("closedBy", { by: closer(ticket.changed_by) })), button(t("reopen"), () => set({ status: "open" }))])));
}
