// What the assistant may concede, for which goods.
import { api, button, desk, fill, h, latest, money, words } from "../../kit.js";
import { ask } from "../../ui/dialogs.js";
import { glyph } from "../../ui/icons.js";
import { empty, live } from "../../ui/states.js";
import { openRow } from "../../ui/tables.js";
import { folded, randomId, row, SHOP } from "../shop/draft.js";
import { label } from "../shop/labels.js";
import { goods } from "../shop/describe.js";
import { Edit } from "../shop/saving.js";

const t = words({
  title: ["议价授权", "Bargaining limits"],
  add: ["添加议价授权", "Add limits"],
  edit: ["编辑", "Edit"],
  none: ["AI 客服目前不让价", "The assistant concedes nothing"],
  noneNote: ["告诉它哪些商品可以让多少。它不会低于底价，也不会透露这些限度。", "Say how much it may give on which goods. It never goes under a floor, and never reveals these limits."],
  noCheckout: ["还没有结账地址，谈成的价格无法支付，所以 AI 客服暂不议价。", "With no checkout address a deal could not be paid, so the assistant does not bargain yet."],
  setCheckout: ["去填写", "Set it"],
  goods: ["哪些商品", "For these goods"],
  goodsHint: ["不选就是全店。范围最小的一条生效。", "With none chosen, the whole shop. The narrowest limits apply."],
  cutHint: ["每件的金额或比例，如 10 或 2%。", "On each unit: a sum such as 10, or a rate such as 2%."],
  stepHint: ["之后每次减半。", "Each later one is half the last."],
  floorHint: ["不填就用各商品自己的底价。", "Without one, each product's own floor."],
  trades: ["用什么换让价", "What a buyer can trade for more"],
  more: ["其他条件", "Other terms"],
  prepayment: ["先付款，每件再让", "Paying in advance is worth"],
  slowerDays: ["愿意等几天", "Waiting so many days"],
  giftCost: ["赠品成本", "Its cost"],
  addTier: ["添加多买档位", "Add a quantity"],
  firm: ["不让价，最多谈 {rounds} 轮。", "No concessions, for at most {rounds} rounds."],
  opening: ["每件先让 {opening}", "First {opening} off each unit"],
  step: ["，再让 {step}", ", then {step} more"],
  limit: ["。最多让 {concessions} 次、谈 {rounds} 轮，不低于{floor}。", ". At most {concessions} concessions in {rounds} rounds, and never under {floor}."],
  ownFloor: ["商品的底价", "the product's floor"],
  lowest: ["谈到底的价格（不含其他优惠）", "The lowest that it would go, before offers"],
});

const amount = (text) => (text.endsWith("%") ? text : `${text} ${desk.currency}`);

function summary({ opening, step, concessions, rounds, must }) {
  if (!opening || concessions === "0") return t("firm", { rounds });
  const floor = must?.floor ? amount(must.floor) : t("ownFloor");
  return t("opening", { opening: amount(opening) }) + (step ? t("step", { step: amount(step) }) : "") + t("limit", { concessions, rounds, floor });
}

function editLimits(edit) {
  const reading = h("div.notice.info.stack", { role: "status" });
  const oninput = latest(() => api(`${SHOP}/bargaining/reading`, "POST", { id: edit.id, value: edit.value }), (examples) => fill(reading,
    h("p", summary(edit.value)), examples.length > 0 && h("small", t("lowest")),
    examples.map(({ lines, without, total }) => h("div.pair", h("span", lines[0].name), h("b", `${money(without)} → ${money(total)}`)))), () => fill(reading));
  let removed = false;
  const extra = [h("span.grow"), edit.remover(goods(edit.value, Object.fromEntries(edit.names)), () => (removed = true) && reading.closest("dialog").close())];
  oninput();
  return ask({ title: t("title"), wide: true, extra, submit: () => edit.save() }, h("div.stack", { oninput },
    edit.goods("", { label: t("goods"), hint: t("goodsHint") }),
    row(edit.text("opening", { hint: t("cutHint") }), edit.text("step", { hint: t("stepHint") }), edit.figure("must.floor", { hint: t("floorHint") })),
    row(edit.figure("concessions", { required: true }), edit.figure("rounds", { required: true }), edit.figure("must.min_quantity")),
    folded(t("trades"), false,
      row(edit.text("trades.prepayment.worth", { label: t("prepayment") }),
        edit.figure("trades.slower_delivery.days", { label: t("slowerDays") }), edit.text("trades.slower_delivery.worth")),
      row(edit.text("trades.gift.name", { label: label("gift") }), edit.figure("trades.gift.cost", { label: t("giftCost") })),
      edit.rows("trades.quantity", {
        add: t("addTier"),
        fresh: () => ({}),
        draw: (at) => row(edit.figure([...at, "units"], { required: true }), edit.text([...at, "worth"], { required: true })),
      })),
    folded(t("more"), false, row(edit.figure("must.earliest_delivery_days"), edit.figure("offer_hours"), edit.figure("remember_days")),
      edit.ticks("deal_breakers", ["credit", "cash_on_delivery", "off_platform", "no_invoice", "kickback", "exclusivity"])),
    reading)).then((saved) => saved || removed);
}

export function bargaining(root, signal) {
  const open = (edit) => void editLimits(edit).then(refresh);
  const start = { concessions: "2", rounds: "6" };
  const adding = () => button([glyph("plus"), t("add")], () => open(new Edit("bargaining", `new-${randomId()}`, null, { start })), ".primary");
  const entry = ({ id, form, names }) => h("article", { "data-key": id, onclick: openRow },
    h("div.stack.grow", h("strong", goods(form, names)), h("p.soft", summary(form))),
    button(t("edit"), () => open(new Edit("bargaining", id, form, { names })), ".small.opens"));
  const load = () => Promise.all([api(`${SHOP}/bargaining`), api(`${SHOP}/form?subject=settings`)]);
  const refresh = live(root, signal, 10, load, ([limits, settings]) => [
    !settings.checkout_url && h("p.notice", t("noCheckout"), " ", h("a", { href: "#settings/shop" }, t("setCheckout"))),
    limits.length ? [h("div.card.entries", limits.map(entry)), h("div", adding())] : empty(t("none"), t("noneNote"), { icon: "quote", actions: adding() }),
  ]);
}
