// The form of one product, with its advertising-law findings and its emergency controls.
import { api, button, desk, fill, h, latest, toast, words } from "../../kit.js";
import { confirmed, dialog } from "../../ui/dialogs.js";
import { field, input, wrong } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { empty, loading } from "../../ui/states.js";
import { findings } from "../tools/checker.js";
import { folded, query, randomId, removal, row, section, SHOP } from "./draft.js";
import { label } from "./labels.js";
import { drawn, Edit } from "./saving.js";

const t = words({
  back: ["全部商品", "All products"],
  fresh: ["新商品", "New product"],
  unknown: ["没有这个商品", "There is no such product"],
  unknownNote: ["它可能已被删除。", "It may have been removed."],
  idHint: ["保存后不能再改。", "It can't be changed later."],
  taken: ["已有商品用了这个编号。", "Another product has this ID."],
  prices: ["价格和库存", "Prices and stock"],
  pricesNote: ["金额单位为 {currency}。库存留空表示不限。成本和底价不会告诉顾客。", "Amounts are in {currency}. Blank stock is not tracked. Shoppers are never told a cost or a floor."],
  more: ["促销时间、规格和 SKU", "Sale dates, options and SKU"],
  optionsHint: ["例如 颜色: 白色; 尺码: M", "Such as Colour: White; Size: M"],
  addVariant: ["添加规格", "Add variant"],
  removeVariant: ["删除这个规格", "Remove this variant"],
  facts: ["AI 客服知道什么", "What the assistant knows"],
  perLine: ["每行一条。", "One a line."],
  attributesHint: ["每行一条，例如 材质: 纯棉", "One a line, such as Material: cotton"],
  commas: ["用逗号分开。", "Separated by commas."],
  organise: ["分类和链接", "Organisation"],
  law: ["广告法检查", "Advertising law"],
  checking: ["正在检查…", "Checking…"],
  lawful: ["未发现风险。", "No risk was found."],
  lawNote: ["AI 客服不会把这些说法告诉顾客。", "The assistant leaves these claims out of its replies."],
  controls: ["紧急操作", "Emergency controls"],
  controlsNote: ["价格写错时，先暂停，再作废已发出的报价。", "If a price was wrong, pause quoting, and revoke the quotes already given."],
  pause: ["暂停报价", "Pause quoting"],
  pauseNote: ["顾客暂时问不到价格。已发出的报价仍然有效。", "Shoppers get no price until you resume. Quotes already given stay valid."],
  paused: ["已暂停报价。", "Quoting is paused."],
  resume: ["恢复报价", "Resume quoting"],
  revoke: ["作废报价", "Revoke quotes"],
  revokeNote: ["已发出但还没下单的报价都不能再用，无法撤销。", "Quotes that were given and not yet ordered can no longer be used. This can't be undone."],
  pauseAll: ["暂停全店报价", "Pause all quoting"],
  revokeAll: ["作废全部报价", "Revoke all quotes"],
  revoked: ["报价已作废。", "The quotes are revoked."],
});

/** Pauses quoting for these products, or for all. */
async function pause(product_ids) {
  const title = t(product_ids ? "pause" : "pauseAll");
  if (!(await confirmed(title, t("pauseNote"), title))) return;
  await api("/v1/shop/pause", "POST", { product_ids });
  toast(t("paused"));
}

async function revoke(which) {
  const title = t(which.everything ? "revokeAll" : "revoke");
  if (!(await confirmed(title, t("revokeNote"), title))) return;
  await api("/v1/shop/revoke", "POST", which);
  toast(t("revoked"));
}

export const revoker = (which) => button(t("revoke"), () => revoke(which));

/** The emergency controls of the whole shop. `changed()` follows a pause. */
export const shopControls = (changed) => button([glyph("alert"), t("controls")], () =>
  dialog({ title: t("controls") }, h("p", t("controlsNote")),
    h("div.bar", button(t("pauseAll"), () => pause().then(changed), ".primary"), button(t("revokeAll"), () => revoke({ everything: true })))), ".small.danger.corner");

function variants(edit) {
  const body = h("div.stack");
  const change = (act) => {
    act(edit.value.variants);
    redraw();
    body.dispatchEvent(new Event("input", { bubbles: true }));
    body.lastChild.querySelector("input").focus();
  };
  const draw = ([id, variant], _, all) => {
    const at = (name) => ["variants", id, name];
    const added = !edit.seen?.variants[id] && all.length > 1;
    const options = edit.pairs(at("options"), { inline: true, placeholder: t("optionsHint"), required: added });
    return h("div.item.removable", { role: "group", "aria-label": Object.values(variant.options ?? {}).join(" / ") || false },
      h("div.stack.grow",
        added ? options : variant.options && h("strong", Object.values(variant.options).join(" / ")),
        row(edit.figure(at("price"), { required: true }), ["sale_price", "stock", "cost", "floor"].map((name) => edit.figure(at(name)))),
        folded(t("more"), variant.sale_starts || variant.sale_ends,
          h("div.fields.wide", edit.when(at("sale_starts")), edit.when(at("sale_ends")), !added && options, edit.text(at("sku"))))),
      all.length > 1 && removal(t("removeVariant"), () => change((held) => delete held[id])));
  };
  const redraw = () => fill(body, Object.entries(edit.value.variants).map(draw));
  const add = () => change((held) => (held[`new-${randomId()}`] = { price: Object.values(held).at(-1).price }));
  redraw();
  return [body, h("div", button([glyph("plus"), t("addVariant")], add, ".small"))];
}

/** The findings in the product's words, and `recheck()`. */
function advertising({ value }) {
  const element = h("div.stack", { role: "status" }, h("p.soft", t("checking")));
  const copy = () => [value.title, value.description, value.selling_points, Object.entries(value.attributes ?? {}).map((pair) => pair.join(" "))];
  const check = () => api("/v1/desk/checks", "POST", { text: copy().flat().join("\n").slice(0, 20_000), category: value.category?.slice(0, 255) });
  const recheck = latest(check, (review) =>
    fill(element, review.findings.length ? [findings(review), h("small", t("lawNote"))] : h("p.saving", t("lawful"))),
  (error) => fill(element, h("p.wrong", error.message)));
  recheck();
  return { element, recheck };
}

function controls(id) {
  const element = h("div.bar");
  const redraw = async () => {
    const paused = (await api("/v1/shop")).brakes.paused_products.includes(id);
    const toggle = () => (paused ? api("/v1/shop/resume", "POST", { product_ids: [id] }) : pause([id])).then(redraw);
    const focused = element.contains(document.activeElement);
    fill(element, button(t(paused ? "resume" : "pause"), toggle, paused ? ".primary" : ""), revoker({ product_ids: [id] }));
    if (focused) element.firstChild.focus();
  };
  redraw().catch((error) => fill(element, error.message));
  return section(t("controls"), t("controlsNote"), element);
}

/** An empty `id` is a new product. */
export function editProduct(root, signal, id) {
  const back = h("div", h("a.up", { href: "#products" }, glyph("back"), t("back")));
  const leave = () => void (location.hash = "products");
  fill(root, loading());
  return drawn(root, async (again) => {
    const start = { listed: "yes", variants: { default: {} } };
    const edit = Edit.left() ?? (id ? await Edit.load("product", id) : new Edit("product", "", null, { start }));
    if (id && !edit.seen && !edit.changed) return [back, empty(t("unknown"), t("unknownNote"), { icon: "box" })];
    const law = advertising(edit);
    const submit = async () => {
      const taken = !id && (await api(`${SHOP}/form?${query({ subject: "product", id: edit.id })}`));
      if (taken) throw wrong("id", t("taken"));
      await edit.save();
    };
    const naming = () => field(label("id"), input("id", edit.id, { required: true, oninput: ({ target }) => (edit.id = target.value.trim()) }), t("idHint"));
    const element = edit.page({ submit, done: id ? again : leave, extra: edit.remover(edit.seen?.title, leave) },
      h("div.split",
        h("div.stack",
          h("section.card.stack", !id && naming(), edit.text("title", { required: true }), edit.flag("listed", { on: true })),
          section(t("prices"), t("pricesNote", desk), variants(edit)),
          section(t("facts"), "", edit.prose("description", { rows: 6 }),
            edit.lines("selling_points", { hint: t("perLine") }), edit.pairs("attributes", { hint: t("attributesHint"), rows: 4 }),
            row(edit.text("short_name"), edit.list("aliases", { hint: t("commas") })))),
        h("div.stack",
          section(t("law"), "", law.element),
          section(t("organise"), "", edit.text("category"), edit.text("brand"), edit.list("tags"), edit.text("url"), edit.text("image")),
          id && controls(id))));
    element.addEventListener("input", law.recheck, { signal });
    return [back, h("div", h("h1", id ? edit.value.title : t("fresh")), h("small", id)), element];
  });
}
