import { api, button, desk, fill, h, latest, money, pair, words } from "../../kit.js";
import { field } from "../../ui/forms.js";
import { empty } from "../../ui/states.js";

const t = words({
  title: ["算价", "Calculator"],
  lead: ["和顾客用同一个计价引擎。只是试算，不占库存和优惠券。", "The same engine that shoppers get. A preview uses up no stock or coupon."],
  search: ["搜索商品", "Find a product"],
  variant: ["规格", "Variant"],
  quantity: ["数量", "Quantity"],
  remove: ["移除", "Remove"],
  buyer: ["顾客 ID（可不填）", "Buyer id (optional)"],
  codes: ["优惠码", "Codes"],
  province: ["收货省份", "Province or state"],
  none: ["先选一件商品", "Choose a product to begin"],
  shipping: ["运费", "Shipping"],
  shippingLater: ["运费另计", "Shipping is not included"],
  total: ["到手价", "Total"],
  unused: ["没用上的优惠", "Offers not used"],
  not_started: ["未开始", "Not started"],
  expired: ["已结束", "Ended"],
  not_eligible: ["不符合条件", "Not eligible"],
  out_of_scope: ["不适用这些商品", "Not for these products"],
  below_threshold: ["未达门槛", "Below its threshold"],
  beaten: ["有更划算的组合", "Another is better"],
});

export const title = t("title");
export const icon = "calculator";
export const group = "improve";
export const lead = t("lead");

export function show(root) {
  const [found, cart, bill] = [h("div.found"), h("div.stack"), h("div.card.stack", { role: "status" })];
  const [buyer, codes, province] = [h("input"), h("input"), h("input")];
  const tags = Object.keys(desk.buyer_tags).map((value) => h("input", { type: "checkbox", value }));
  const lines = new Set();

  const reprice = latest(
    () => lines.size > 0 && api("/v1/desk/previews", "POST", {
      lines: [...lines].map((read) => read()),
      buyer_id: buyer.value.trim() || null,
      tags: tags.filter((box) => box.checked).map((box) => box.value),
      codes: codes.value.split(/[\s,，、]+/).filter(Boolean),
      destination: province.value.trim() ? { province: province.value.trim() } : null,
    }),
    (quote) => fill(bill, quote ? itemised(quote) : empty(t("none"))),
    (error) => fill(bill, h("p.notice", error.message)));

  function add(product) {
    const variants = Object.entries(product.variants).map(([value, name]) => h("option", { value }, name));
    const variant = h("select", { "aria-label": t("variant"), hidden: variants.length < 2 }, variants);
    const quantity = h("input", { type: "number", min: 1, value: 1, "aria-label": t("quantity") });
    const read = () => ({ product_id: product.id, variant_id: variant.value, quantity: Number(quantity.value) });
    const remove = () => {
      lines.delete(read);
      row.remove();
      reprice();
    };
    const row = h("div.bar.item", h("strong", product.title), variant, quantity, button(t("remove"), remove, ".quiet"));
    lines.add(read);
    cart.append(row);
    reprice();
  }

  const find = latest(
    () => api(`/v1/desk/products?${new URLSearchParams({ q: search.value })}`),
    (products) => fill(found, products.map((each) =>
      button([h("span", each.title), h("small", money(each.price))], () => add(each), ".quiet.pair"))));
  const search = h("input", { type: "search", maxlength: 255, oninput: find });

  root.append(h("div.columns",
    h("div.card.stack", { oninput: reprice }, field(t("search"), search), found, cart,
      h("div.bar", tags.map((box) => h("label.bar", box, desk.buyer_tags[box.value]))),
      field(t("codes"), codes), field(t("buyer"), buyer), field(t("province"), province)),
    bill));
  find();
  reprice();
}

const itemised = (quote) => [
  quote.lines.map((line) => pair(`${line.title} ${line.variant} × ${line.quantity}`, money(line.base))),
  quote.applied.map((offer) => pair(offer.name, money(-offer.discount), ".saving")),
  quote.gifts.map((gift) => pair(gift.name, `× ${gift.quantity}`, ".saving")),
  quote.shipping_status === "included" ? pair(t("shipping"), money(quote.shipping)) : h("small", t("shippingLater")),
  pair(t("total"), money(quote.total), ".total"),
  quote.unused.length > 0 && h("h2", t("unused")),
  quote.unused.map((offer) => h("small.pair", h("span", offer.name || offer.id), t(offer.reason))),
];
