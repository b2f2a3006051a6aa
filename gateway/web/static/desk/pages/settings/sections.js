// The fields of the shop's settings. Each function takes a draft, and the set-up page uses some too.
import { desk, fill, h, language, words } from "../../kit.js";
import { copyable } from "../../ui/copyable.js";
import { row, section } from "../shop/draft.js";
import { choiceName, label } from "../shop/labels.js";
import { goods } from "../shop/describe.js";

const t = words({
  shop: ["店铺", "Your shop"],
  shopName: ["店铺名称", "Shop name"],
  currency: ["币种为 {currency}。", "Its currency is {currency}."],
  sitesHint: ["聊天窗口可以放在这个网站上。照浏览器地址栏里的写，有 www 就带上；多个用逗号分开。", "The chat may be shown there. Copy it from your browser's address bar, with any www. Put commas between several."],
  tag: ["放到您的网站上", "Put it on your site"],
  tagNote: ["把这一行贴到每个页面里。服务器部署到公网后，换成它的地址。", "Paste this line into every page. Once this server is deployed, use its public address."],
  links: ["下单", "Ordering"],
  checkoutHint: ["顾客付款的页面，地址里要有 {blank}。不填，报价就不带付款链接。", "Where a shopper pays. It must hold {blank}. Without it, prices come with no link to pay."],
  productHint: ["地址里要有 {blank}。", "It must hold {blank}."],
  protectionHint: ["付款后多少天内降价可以退差价。0 表示不提供。", "How long after paying a buyer may claim a price drop. Enter 0 to offer none."],

  shipping: ["运费", "Shipping"],
  shippingNote: ["金额单位为 {currency}。一个地址符合几行时，按范围最小的一行算。都不填，AI 客服就不承诺运费和时效。", "Amounts are in {currency}. If several rates fit an address, the most specific applies. With none, the assistant promises no fee and no date."],
  addRate: ["添加地区", "Add a rate"],
  elsewhere: ["不填表示其他所有地区", "Leave blank for everywhere else"],
  placesHint: ["用逗号分开，例如 新疆, 西藏", "With commas, such as Canada, US/Alaska"],
  deliveryDays: ["几天送达", "Days to arrive"],
  otherPlaces: ["其他所有地区", "Everywhere else"],
  allPlaces: ["所有地区", "Everywhere"],
  unserved: ["不配送", "not delivered to"],
  atCheckout: ["运费在结账时确定", "the fee is set at checkout"],
  free: ["包邮", "free shipping"],
  fee: ["运费 {fee} {currency}", "{fee} {currency}"],
  freeFrom: ["满 {amount} {currency} 包邮", "free from {amount} {currency}"],
  arrives: ["{days} 天送达", "days to arrive: {days}"],
  onlyThese: ["没有写到的地区不配送。", "No other place is delivered to."],
  sentence: ["{subject}：{terms}。", "{subject}: {terms}."],
  comma: ["，", ", "],

  returns: ["退换货", "Returns and exchanges"],
  returnsNote: ["没有写明的情况，交给人工客服决定。", "Wherever this says nothing, your staff decide."],
  returnDays: ["签收后几天内可退", "Days after delivery"],
  returnDaysHint: ["0 表示不接受退货。", "Enter 0 for no returns."],
  within: ["签收后 {days} 天内可以退换", "can be returned or exchanged within {days} days of delivery"],
  noReturns: ["不能退换", "cannot be returned"],
  otherGoods: ["一般商品", "Most goods"],
  onSale: ["{goods}中按促销价买的", "{goods}, if bought at a sale price"],
  staffDecide: ["由人工客服决定", "Staff decide"],
  addException: ["添加例外商品", "Add an exception"],
  theseGoods: ["哪些商品", "For these goods"],
  changes: ["改订单", "Changing an order"],
  automatic: ["自动办理", "Without staff"],
  automaticHint: ["只在符合上面的规则、且核实过是买家本人时。其余都会开工单。", "Only within the rules above, and for the order's own buyer. Anything else becomes a ticket."],

  hoursNote: ["按 {timezone} 计。全部留空，就不向顾客承诺时间。", "In {timezone}. With everything blank, shoppers are promised no hours."],
  breaksHint: ["例如 12:00-13:30, 18:00-19:00", "Such as 12:00-13:30, 18:00-19:00"],
  daily: ["每天", "Every day"],
  open: ["{opens} 至 {closes} 有人工客服", "staff are in from {opens} to {closes}"],
  overnight: ["{opens} 至次日 {closes} 有人工客服", "staff are in from {opens} to {closes} the next day"],
  except: ["{breaks} 休息", "except {breaks}"],
  workdays: ["工作日", "Days"],
  everyDay: ["都不选就是每天。", "With none ticked, every day."],
});

const languageName = (code) => [code, new Intl.DisplayNames(language, { type: "language" }).of(code)];
const orStaff = (...choices) => [["", t("staffDecide")], ...choices];

export const identity = (draft) => [
  draft.text("name", { label: t("shopName"), required: true }),
  row(draft.choice("language", ["zh", "en"].map(languageName)), draft.choice("timezone", Intl.supportedValuesOf("timeZone"))),
  draft.flag("tax_included", { on: true }),
  draft.list("sites", { placeholder: "https://www.shop.example", hint: t("sitesHint") }),
];

/** The line that puts the chat on a site. Without a public address, it names the one in use. */
export function widgetTag(publicUrl, ...more) {
  const script = new URL("widget.js", `${(publicUrl ?? location.origin).replace(/\/$/, "")}/`);
  return section(t("tag"), t("tagNote"), copyable(`<script src="${script}" async></script>`), more);
}

export const general = (draft) => [
  section(t("shop"), t("currency", desk), identity(draft), row(draft.choice("tone", ["warm", "plain", "lively"]),
    draft.figure("price_protection_days", { hint: t("protectionHint") }))),
  section(t("links"), "",
    draft.text("checkout_url", { placeholder: "https://shop.example/checkout?quote={quote_id}", hint: t("checkoutHint", { blank: "{quote_id}" }) }),
    draft.text("product_url", { placeholder: "https://shop.example/products/{product_id}", hint: t("productHint", { blank: "{product_id}" }) })),
  widgetTag(),
];

function rateSentence({ to, served, fee, free_from, days }, alone) {
  const { currency } = desk;
  const charge = fee == null ? t("atCheckout") : Number(fee) === 0 ? t("free") : t("fee", { fee, currency });
  const terms = served === "no" ? [t("unserved")] : [charge, free_from && t("freeFrom", { amount: free_from, currency }), days && t("arrives", { days })];
  return t("sentence", { subject: to?.join(t("comma")) ?? t(alone ? "allPlaces" : "otherPlaces"), terms: terms.filter(Boolean).join(t("comma")) });
}

/** Ends a section with the `sentences()` that say what it now means, and keeps them up to date. */
function readBack(element, sentences) {
  const reading = h("div.notice.info", { role: "status" });
  const redraw = () => fill(reading, sentences().flat().filter(Boolean).map((each) => h("p", each)));
  element.addEventListener("input", redraw);
  element.append(redraw());
  return element;
}

export function shipping(draft) {
  const draw = (at) => [
    draft.list([...at, "to"], { placeholder: t("elsewhere"), hint: t("placesHint") }),
    row(draft.figure([...at, "fee"]), draft.figure([...at, "free_from"]), draft.text([...at, "days"], { label: t("deliveryDays"), placeholder: "3-5" })),
    draft.flag([...at, "served"], { on: true }),
  ];
  const rates = draft.rows("rows", { draw, fresh: () => ({ served: "yes" }), add: t("addRate") });
  return readBack(section(t("shipping"), t("shippingNote", desk), rates), () => {
    const rows = (draft.value.rows ?? []).filter((each) => Object.keys(each).length);
    return [rows.map((each) => rateSentence(each, rows.length === 1)), rows.length > 0 && rows.every((each) => each.to) && t("onlyThese")];
  });
}

function returnSentences(draft) {
  const { days, exceptions = [], ...payers } = draft.get("after_sales.returns") ?? {};
  const period = (n) => (n === "0" ? t("noReturns") : t("within", { days: n }));
  const names = Object.fromEntries(draft.names);
  const which = (each) => (each.sale === "yes" ? t("onSale", { goods: goods(each, names) }) : goods(each, names));
  return !days ? [] : [
    t("sentence", { subject: exceptions.length ? t("otherGoods") : goods({}, names), terms: period(days) }),
    exceptions.filter((each) => each.days).map((each) => t("sentence", { subject: which(each), terms: period(each.days) })),
    Object.entries(payers).map(([name, payer]) => t("sentence", { subject: label(name), terms: choiceName(payer).toLowerCase() })),
  ];
}

export const returns = (draft, ...more) => readBack(section(t("returns"), t("returnsNote"),
  row(draft.figure("after_sales.returns.days", { label: t("returnDays"), hint: t("returnDaysHint") }),
    ["postage", "faulty_postage"].map((name) => draft.choice(`after_sales.returns.${name}`, orStaff("buyer", "shop")))),
  more), () => returnSentences(draft));

export const afterSales = (draft) => [
  returns(draft, draft.rows("after_sales.returns.exceptions", {
    add: t("addException"),
    fresh: () => ({ days: "0" }),
    draw: (at) => [draft.goods(at, { label: t("theseGoods") }), draft.flag([...at, "sale"]), draft.figure([...at, "days"], { label: t("returnDays"), required: true })],
  })),
  section(t("changes"), "", ["cancel", "address"].map((kind) => row(
    draft.choice(`after_sales.${kind}.until`, orStaff("paid", "shipped"), { label: label(kind) }), draft.figure(`after_sales.${kind}.minutes`)))),
  section(t("automatic"), "", draft.ticks("after_sales.automatic", ["cancel", "address", "return", "exchange"], { hint: t("automaticHint") })),
];

function hoursSentence({ opens, closes, breaks, days = [] } = {}) {
  const subject = days.length % 7 ? days.map((day) => choiceName(day)).join(t("comma")) : t("daily");
  const terms = [t(closes <= opens ? "overnight" : "open", { opens, closes }), breaks && t("except", { breaks })];
  return opens && closes && t("sentence", { subject, terms: terms.filter(Boolean).join(t("comma")) });
}

export const hours = (draft) => readBack(section(label("staff_hours"), t("hoursNote", desk),
  row(["opens", "closes"].map((name) => draft.text(`staff_hours.${name}`, { type: "time" })), draft.text("staff_hours.breaks", { hint: t("breaksHint") })),
  draft.ticks("staff_hours.days", ["mon", "tue", "wed", "thu", "fri", "sat", "sun"], { label: t("workdays"), hint: t("everyDay") })),
() => [hoursSentence(draft.value.staff_hours)]);
