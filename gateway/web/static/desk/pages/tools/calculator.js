import { api, button, desk, fill, h, latest, money, pair, words } from "../../kit.js";
import { clearErrors, field, input, select, showErrors, values } from "../../ui/forms.js";
import { empty, failed, loading } from "../../ui/states.js";

const t = words({
  title: ["算价", "Calculator"],
  lead: ["和顾客用同一个计价引擎。只是试算，不占库存和优惠券。", "The same engine that shoppers get. A preview uses up no stock or coupon."],
  search: ["搜索商品", "Find a product"],
  notFound: ["没有找到。", "Nothing found."],
  variant: ["规格", "Variant"],
  quantity: ["数量", "Quantity"],
  remove: ["移除", "Remove"],
  buyer: ["顾客 ID（可不填）", "Buyer id (optional)"],
  codes: ["优惠码", "Codes"],
  province: ["收货省份", "Province or state"],
  none: ["先选一件商品", "Choose a product to begin"],
  mend: ["请先改正标出的那一项", "Correct the marked field first"],
  "out-of-stock": ["库存不够。", "There is not enough in stock."],
  "over-purchase-limit": ["超过了限购数量。", "That is over the purchase limit."],
  "quoting-paused": ["这件商品已暂停报价。", "Quoting is paused for this product."],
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
  const [found, cart, bill] = [h("div.stack", loading()), h("div.stack"), h("div.card.stack", { role: "status" })];
  const [buyer, codes, province] = ["buyer_id", "codes", "destination"].map((name) => input(name));
  const tags = Object.keys(desk.buyer_tags).map((value) => h("input", { type: "checkbox", value }));
  const lines = new Set();

  const reprice = latest(
    () => lines.size > 0 && values(root) && api("/v1/desk/previews", "POST", {
      lines: [...lines].map((read, at) => read(at)),
      buyer_id: buyer.value.trim() || null,
      tags: tags.filter((box) => box.checked).map((box) => box.value),
      codes: codes.value.split(/[\s,，、]+/).filter(Boolean),
      destination: province.value.trim() ? { province: province.value.trim() } : null,
    }),
    (quote) => {
      clearErrors(root);
      fill(bill, quote ? itemised(quote) : empty(t("none"), "", { icon: "calculator" }));
    },
    (error) => {
      const rest = showErrors(root, error).map((said) => h("p.notice", t(error.kind ?? "", {}, said)));
      fill(bill, rest.length ? rest : empty(t("mend"), "", { icon: "alert" }));
    });

  function add(product) {
    const variant = select("variant", Object.entries(product.variants));
    const quantity = input("quantity", 1, { type: "number", min: 1, required: true });
    const read = (at) => {
      quantity.name = `lines.${at}.quantity`; // as the API names it in an error
      return { product_id: product.id, variant_id: variant.value, quantity: Number(quantity.value) };
    };
    const remove = () => {
      lines.delete(read);
      row.remove();
      reprice();
    };
    const row = h("div.stack.item", h("div.pair", h("strong", product.title), button(t("remove"), remove, ".quiet.small")),
      h("div.fields", variant.length > 1 && field(t("variant"), variant), field(t("quantity"), quantity)));
    lines.add(read);
    cart.append(row);
    reprice();
  }

  const choice = (product) => button([h("span", product.title), h("small", money(product.price))], () => add(product), ".quiet.pair");
  const find = latest(
    () => api(`/v1/desk/products?${new URLSearchParams({ q: search.value })}`),
    (products) => fill(found, h("div.found", products.length ? products.map(choice) : h("small", t("notFound")))),
    (error) => fill(found, failed(error, find)));
  const search = h("input", { type: "search", maxlength: 255, oninput: find });

  root.append(h("div.columns",
    h("div.card.stack", { oninput: reprice }, field(t("search"), search), found, cart,
      h("div.bar", tags.map((box) => h("label.bar", box, desk.buyer_tags[box.value]))),
      h("div.fields", field(t("codes"), codes), field(t("buyer"), buyer), field(t("province"), province))),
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
  quote.unused.length > 0 && h("h3", t("unused")),
  quote.unused.map((offer) => h("small.pair", h("span", offer.name || offer.id), t(offer.reason))),
];
