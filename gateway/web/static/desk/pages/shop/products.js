import { api, button, fill, h, money, number, paint, tag, toast, words } from "../../kit.js";
import { select } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { empty } from "../../ui/states.js";
import { pagedList, table } from "../../ui/tables.js";
import { query, SHOP } from "./draft.js";
import { importSheet } from "./importing.js";
import { label } from "./labels.js";
import { editProduct, shopControls } from "./product.js";

const t = words({
  title: ["商品", "Products"],
  lead: ["AI 客服按这里的价格、库存和介绍回答顾客。", "The assistant quotes and answers from these prices, stock figures and descriptions."],
  search: ["搜索名称、编号或 SKU", "Search by title, ID or SKU"],
  add: ["添加商品", "Add product"],
  import: ["导入表格", "Import"],
  show: ["筛选", "Show"],
  all: ["全部商品", "All products"],
  unlisted: ["已下架", "Not offered"],
  paused: ["暂停报价", "Paused"],
  risky: ["广告法风险", "Wording risk"],
  active: ["在售", "Active"],
  unpriced: ["没有价格", "No price"],
  sale: ["促销中", "Sale"],
  soldOut: ["缺货", "Sold out"],
  untracked: ["不限", "Not tracked"],
  variants: ["{n} 个规格", "{n} variants"],
  product: ["商品", "Product"],
  status: ["状态", "Status"],
  none: ["还没有商品", "No products yet"],
  noneNote: ["导入 Shopify、WooCommerce 的导出文件或您自己的表格。", "Import a Shopify or WooCommerce export, or a sheet of your own."],
  noneSuch: ["没有这类商品", "No product is like that"],
  allPaused: ["全店已暂停报价，顾客问不到任何价格。", "Quoting is paused for the whole shop, so shoppers get no prices."],
  resumeAll: ["恢复报价", "Resume quoting"],
  resumed: ["已恢复报价。", "Quoting has resumed."],
  connected: ["名称、价格和库存跟随已连接的网店，下次同步会覆盖这里的修改。成本、底价、别名和卖点会保留。", "Titles, prices and stock follow your connected store, and its next sync replaces edits made here. Costs, floors, other names and selling points are kept."],
  checking: ["正在检查商品文案，还剩 {n} 件。", "Checking the wording of your products: {n} to go."],
});

export const title = t("title");
export const icon = "box";
export const group = "shop";
export const lead = t("lead");
export const merchantOnly = true;

const range = ({ lowest, highest }) => (lowest === highest ? money(lowest) : `${money(lowest)} – ${money(highest)}`);

const thumbnail = (src) => h("span.thumbnail", glyph(icon),
  /^(https:|\/)/.test(src) && h("img", { src, alt: "", loading: "lazy", onerror: ({ target }) => target.remove() }));

const COLUMNS = [
  {
    label: t("product"),
    cell: (each) => h("div.product", thumbnail(each.image), h("div",
      h("a.opens", { href: `#products/${encodeURIComponent(each.id)}` }, each.title),
      h("small", [each.id !== each.title && each.id, each.category, each.variants > 1 && t("variants", { n: each.variants })].filter(Boolean).join(" · ")))),
  },
  {
    label: t("status"),
    obvious: true,
    cell: (each) => h("div.bar",
      !each.listed ? tag(t("unlisted")) : each.paused ? tag(t("paused"), "alert") : !each.highest ? tag(t("unpriced"), "warn") : tag(t("active"), "good"),
      each.on_sale && tag(t("sale"), "info"), each.risky && tag(t("risky"), "warn")),
  },
  { label: label("stock"), number: true, cell: ({ stock }) => (stock ? number(stock) : stock === 0 ? tag(t("soldOut"), "alert") : h("span.soft", t("untracked"))) },
  { label: label("price"), number: true, obvious: true, cell: range },
];

export function show(root, signal, id) {
  if (id !== undefined) return editProduct(root, signal, decodeURIComponent(id));
  const notices = h("div.stack");
  const only = select("only", ["", "unlisted", "paused", "risky"].map((each) => [each, t(each || "all")]), "", { "aria-label": t("show"), onchange: () => refresh() });
  const importing = () => button([glyph("upload"), t("import")], async () => (await importSheet()) && refresh());
  const resume = async () => {
    await api("/v1/shop/resume", "POST", {});
    toast(t("resumed"));
    await refresh();
  };
  const load = async (view) => {
    const page = await api(`${SHOP}/products?${query({ ...view, only: only.value })}`);
    paint(notices, [page.all_paused, page.connected, page.unchecked], () => [
      page.all_paused && h("div.notice.alert.bar", h("span.grow", t("allPaused")), button(t("resumeAll"), resume, ".small")),
      page.connected && h("p.notice.info", t("connected")),
      page.unchecked > 0 && h("p.notice.info", t("checking", { n: number(page.unchecked) })),
    ]);
    if (page.unchecked) setTimeout(refresh, 50);
    return { ...page, items: page.items.map((each) => ({ ...each, only: only.value })), pending: page.unchecked > 0 };
  };
  fill(root, shopControls(() => refresh()), notices);
  const refresh = pagedList(root, signal, {
    load,
    seconds: 60,
    search: t("search"),
    tools: [only, importing(), h("a.button.primary", { href: "#products/" }, glyph("plus"), t("add"))],
    draw: (items) => table(COLUMNS, items),
    none: () => (only.value ? empty(t("noneSuch"), "", { icon }) : empty(t("none"), t("noneNote"), { icon, actions: importing() })),
  });
}
