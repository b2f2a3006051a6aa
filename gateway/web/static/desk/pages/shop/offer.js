// The form of one offer, which is read back with its prices as it is typed.
import { api, desk, fill, h, language, latest, money, number, words } from "../../kit.js";
import { clearErrors, field, input, select, showErrors } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { empty, loading } from "../../ui/states.js";
import { folded, randomId, row, section, SHOP } from "./draft.js";
import { label } from "./labels.js";
import { revoker } from "./product.js";
import { meaning, terms } from "./describe.js";
import { drawn, Edit } from "./saving.js";

const t = words({
  back: ["全部优惠", "All offers"],
  fresh: ["新建优惠", "New offer"],
  edit: ["编辑优惠", "Edit offer"],
  unknown: ["没有这个优惠", "There is no such offer"],
  unknownNote: ["它可能已被删除，或是在网店里管理的。", "It may have been removed, or be managed in your store."],
  example: ["例如 满200减20", "Such as 10% off orders over 80"],
  wordsHint: ["用平常的话写，中文英文都可以。", "In ordinary words, in English or Chinese."],
  byForm: ["也可以填表生成", "Or fill in a form"],
  kind: ["类型", "Kind"],
  nameHint: ["顾客看到的名字。不填就用优惠内容。", "What shoppers see. Without one, the offer's own words."],
  goods: ["适用范围", "Products"],
  goodsLabel: ["参加的商品", "It applies to"],
  goodsHint: ["不选就是全店。", "With none chosen, the whole shop."],
  exceptions: ["排除商品、买 A 优惠 B", "Exceptions, and “buy X, get Y”"],
  conditions: ["条件", "Conditions"],
  conditionsNote: ["都可以不填。时间按 {timezone} 计。", "All are optional. Times are in {timezone}."],
  advanced: ["叠加、封顶和预售", "Stacking, caps and presales"],
  groupHint: ["同一分组里，每件商品只享受一个优惠。", "Within a group, an item gets only one offer."],
  reading: ["系统是这样理解的", "How it is read"],
  waiting: ["写下优惠后，这里会显示它的含义和算出的价格。", "Once you write the offer, its meaning and its prices appear here."],
  unread: ["还不能保存，请看标出的地方。", "It can't be saved yet. See the marked field."],
  covered: ["涉及 {n} 个商品", "Products covered: {n}"],
  gift: ["赠 {name}", "Gift: {name}"],
  freeShipping: ["包邮", "Ships free"],
  noEffect: ["已有的优惠更划算，价格不变", "No lower than it is already"],
  pricesNote: ["含店里的其他优惠，不含运费。", "With your other offers, and without shipping."],
  spend: ["满多少", "Spend"],
  amount: ["减多少", "Amount off"],
  rate: ["减百分之几", "Percent off"],
  buy: ["买几件", "Buy"],
  free: ["送几件", "Get free"],
  price: ["价格", "Price"],
  thing: ["赠品", "Gift"],
});

// Each kind's name, and its wording with the blanks that its form fills.
const KINDS = {
  off: [["满额减", "Amount off an order"], ["满{spend}元减{amount}元", "{amount} {currency} off orders over {spend} {currency}"]],
  percentOver: [["满额打折", "Percent off an order"], ["满{spend}元减{rate}%", "{rate}% off orders over {spend} {currency}"]],
  percent: [["直接打折", "Percent off"], ["减{rate}%", "{rate}% off"]],
  buyGet: [["买几送几", "Buy some, get some free"], ["买{buy}送{free}", "buy {buy} get {free} free"]],
  bundle: [["任选几件一口价", "Any few for one price"], ["{price}元任选{buy}件", "any {buy} for {price} {currency}"]],
  shipping: [["满额包邮", "Free shipping"], ["满{spend}元包邮", "free shipping on orders over {spend} {currency}"]],
  gift: [["满额赠品", "A gift with an order"], ["满{spend}元赠{thing}", "free {thing} on orders over {spend} {currency}"]],
};
const kindName = words(Object.fromEntries(Object.entries(KINDS).map(([kind, [name]]) => [kind, name])));

/** Fields that write the offer's words into `target`. */
function builder(target) {
  const blanks = h("div.fields");
  const wording = () => KINDS[kind.value][1][language === "zh" && desk.currency === "CNY" ? 0 : 1].replaceAll("{currency}", desk.currency);
  const write = () => {
    const given = Object.fromEntries([...blanks.querySelectorAll("input")].map((each) => [each.dataset.blank, each.value.trim()]));
    if (!Object.values(given).every(Boolean)) return;
    target.value = wording().replace(/\{(\w+)\}/g, (_, name) => given[name]);
    target.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const redraw = () => fill(blanks, [...wording().matchAll(/\{(\w+)\}/g)].map(([, name]) =>
    field(t(name), input(null, "", { "data-blank": name, inputmode: name !== "thing" && "decimal", oninput: write }))));
  const kind = select(null, Object.keys(KINDS).map((each) => [each, kindName(each)]), "off", { onchange: redraw });
  redraw();
  return folded(t("byForm"), false, h("div.item.stack", field(t("kind"), kind), blanks));
}

const example = ({ lines, without, total, gifts, free_shipping }) => h("div.example",
  h("span", lines.map(({ name, quantity }) => `${name} × ${quantity}`).join(" + ")),
  h("div.bar", total !== without && h("del", money(without)), h("b", money(total)),
    gifts.map((name) => h("span.saving", t("gift", { name }))), free_shipping && h("span.saving", t("freeShipping"))),
  total === without && !gifts.length && !free_shipping && h("small", t("noEffect")));

/** An empty `id` is a new offer. */
export function editOffer(root, id) {
  const back = h("div", h("a.up", { href: "#offers" }, glyph("back"), t("back")));
  const leave = () => void (location.hash = "offers");
  fill(root, loading());
  return drawn(root, async (again) => {
    const edit = Edit.left() ?? (id ? await Edit.load("offer", id) : new Edit("offer", `offer-${randomId()}`, null));
    if (id && !edit.seen && !edit.changed) return [back, empty(t("unknown"), t("unknownNote"), { icon: "tag" })];
    const { value } = edit;
    const reading = h("div.stack", { role: "status" }, h("p.soft", t("waiting")));
    const read = () => (value.offer || value.formula) && api(`${SHOP}/offers/reading`, "POST", { id: edit.id, value });
    const present = ({ offer, names, covered, examples }) => [
      h("strong.meaning", meaning(offer.rule)),
      h("ul.conditions", [...terms(offer, names), t("covered", { n: number(covered) })].map((each) => h("li", each))),
      offer.rule.kind !== "limit" && examples.length > 0 && [examples.map(example), h("small", t("pricesNote"))],
    ];
    const reread = latest(read, (found) => {
      clearErrors(fields);
      fill(reading, found ? present(found) : h("p.soft", t("waiting")));
    }, (error) => fill(reading, h("p.soft", showErrors(fields, error).join(" ") || t("unread"))));
    const wording = edit.text(value.formula ? "formula" : "offer", { required: true, placeholder: t("example"), hint: t("wordsHint") });
    const fields = h("div.stack", { oninput: reread },
      h("section.card.stack", wording, !value.formula && builder(wording.querySelector("input")), edit.text("name", { hint: t("nameHint") })),
      section(t("goods"), "", edit.goods("", { label: t("goodsLabel"), hint: t("goodsHint") }),
        folded(t("exceptions"), value.except || value.get, ["except", "get"].map((side) => edit.goods(side, { label: label(side) })))),
      section(t("conditions"), t("conditionsNote", desk),
        row(edit.when("from"), edit.when("until")), row(edit.text("code"), edit.list("buyers")), row(edit.figure("per_buyer"), edit.figure("total")),
        folded(t("advanced"), value.cap || value.exclusive || value.held || value.balance_until,
          row(edit.text("group", { hint: t("groupHint") }), edit.figure("cap")), row(edit.when("balance_from"), edit.when("balance_until")),
          ["exclusive", "held"].map((name) => edit.flag(name)))));
    reread();
    const extra = id && [revoker({ promotion_ids: [id] }), edit.remover(value.name ?? value.offer, leave)];
    return [back, h("h1", edit.seen ? edit.seen.name ?? t("edit") : t("fresh")), edit.page({ done: (saved) => (saved ? leave() : again()), extra },
      h("div.split", fields, h("div.aside", section(t("reading"), "", reading))))];
  });
}
