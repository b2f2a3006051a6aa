// An order, in a dialog.
import { api, h, moment, money, pair, tag, words } from "../../kit.js";
import { dialog } from "../../ui/dialogs.js";

const t = words({
  order: ["订单 {number}", "Order {number}"],
  pending: ["待付款", "Pending"],
  paid: ["已付款", "Paid"],
  shipped: ["已发货", "Shipped"],
  delivered: ["已签收", "Delivered"],
  cancelled: ["已取消", "Cancelled"],
  buyer: ["买家", "Buyer"],
  placed_at: ["下单", "Placed"],
  paid_at: ["付款", "Paid"],
  shipped_at: ["发货", "Shipped"],
  delivered_at: ["签收", "Delivered"],
  cancelled_at: ["取消", "Cancelled"],
  parcel: ["物流", "Parcel"],
  promised: ["承诺送达", "Promised by"],
  offers: ["优惠", "Offers"],
  returned: ["已退 {returned} 件", "{returned} returned"],
  shipping: ["运费", "Shipping"],
  refunded: ["已退款", "Refunded"],
  total: ["合计", "Total"],
});

const TONES = { pending: "warn", paid: "good", shipped: "info", delivered: "good" };
const amount = (minor) => (minor == null ? "–" : money(minor));

export const statusTag = ({ status }) => tag(t(status), TONES[status]);

export async function openOrder(id) {
  const order = await api(`/v1/console/orders/${encodeURIComponent(id)}`);
  const times = ["placed_at", "paid_at", "shipped_at", "delivered_at", "cancelled_at"];
  const facts = {
    buyer: order.buyer_id,
    ...Object.fromEntries(times.map((name) => [name, order[name] && moment(order[name])])),
    parcel: `${order.carrier} ${order.tracking}`.trim(),
    promised: order.promised_date,
    offers: [...(order.quote?.applied ?? []).map((offer) => offer.name), ...order.codes].join(" · "),
  };
  const variant = (line) => order.quote?.lines.find((each) => each.id === line.id)?.variant ?? line.sku;
  const goods = (line) => [
    line.title || line.product_id, " ", h("small", `${variant(line)} × ${line.quantity} `),
    line.returned > 0 && tag(t("returned", line), "warn"),
  ];
  dialog({ title: t("order", { number: order.number || order.id }) },
    h("p", statusTag(order)),
    h("div.item.stack",
      order.lines.map((line) => pair(goods(line), amount(line.paid))),
      order.shipping > 0 && pair(t("shipping"), money(order.shipping)),
      pair(t("total"), amount(order.total), ".total"),
      order.refunded !== 0 && pair(t("refunded"), amount(order.refunded))),
    h("dl", Object.entries(facts).map(([name, value]) => value && [h("dt", t(name)), h("dd", value)])));
}
