// The first step: a sheet or a store, and what was read from it.
import { button, desk, fill, h, language, money, number, request, words } from "../desk/kit.js";
import { folded, query, row, section } from "../desk/pages/shop/draft.js";
import { filePicker, refusal, warningList } from "../desk/pages/shop/importing.js";
import { label } from "../desk/pages/shop/labels.js";
import { ask } from "../desk/ui/dialogs.js";
import { field, input, select } from "../desk/ui/forms.js";
import { glyph } from "../desk/ui/icons.js";
import { loading } from "../desk/ui/states.js";
import { table } from "../desk/ui/tables.js";

const t = words({
  currency: ["币种", "Currency"],
  detect: ["按表格判断", "Go by the sheet"],
  connect: ["连接网店", "Connect a store"],
  sample: ["先用示例商品", "Start with sample products"],
  platform: ["平台", "Platform"],
  bridge_url: ["网店地址", "Your store's address"],
  public_url: ["这台聊天服务器的公网地址", "This chat server's public address"],
  publicHint: ["网店会把商品和订单的变化发到这里。", "Your store sends changes to products and orders there."],
  bridge_key: ["Client ID（Shopify）或 consumer key（WooCommerce）", "Client ID (Shopify) or consumer key (WooCommerce)"],
  bridge_secret: ["对应的 secret", "Its secret"],
  keysHint: ["怎样取得：见 docs/shopify.md 或 docs/woocommerce.md。商品多时要等几分钟。", "docs/shopify.md and docs/woocommerce.md say how to get these. A large store takes a few minutes."],
  doConnect: ["连接并读取", "Connect"],
  read: ["读到 {products} 个商品，{variants} 个规格", "{products} products and {variants} variants were read"],
  check: ["请核对前几个商品的价格。金额按 {currency} 计。", "Check the first few prices. They are taken to be in {currency}."],
  product: ["商品", "Product"],
  variants: ["规格数", "Variants"],
  untracked: ["不限", "Not tracked"],
  how: ["是怎样读取的", "How it was read"],
  leftOut: ["没有带过来的网店规则（{n} 条）", "Store rules that are not carried over ({n})"],
  next: ["下一步", "Continue"],
});

const USUAL = ["CNY", "USD", "EUR", "GBP"];
const currencyNames = new Intl.DisplayNames(language, { type: "currency" });
const notes = (lines) => h("ul.notes", lines.map((each) => h("li", each)));
const post = async (path, body) => (await request(path, { method: "POST", body })).json();

let sheet; // the file last chosen, or null for the sample
let chosenCurrency = "";

function summary(reading, next) {
  Object.assign(desk, { currency: reading.currency, decimals: reading.decimals });
  const columns = [
    { label: t("product"), cell: (each) => h("strong", each.title) },
    { label: t("variants"), number: true, cell: (each) => each.variants },
    { label: label("stock"), number: true, cell: ({ stock }) => (stock == null ? h("span.soft", t("untracked")) : number(stock)) },
    { label: label("price"), number: true, cell: ({ lowest, highest }) => [...new Set([lowest, highest])].map(money).join(" – ") },
  ];
  return [
    section(t("read", { products: number(reading.products), variants: number(reading.variants) }), t("check", reading),
      table(columns, reading.sample), warningList(reading.warnings), folded(t("how"), false, notes(reading.notes)),
      reading.left_out.length > 0 && folded(t("leftOut", { n: reading.left_out.length }), true, notes(reading.left_out))),
    h("div.bar.onward", button(t("next"), () => next(reading), ".primary")),
  ];
}

const connect = () => ask({ title: t("connect"), label: t("doConnect"), submit: (login) => post("/setup/store", JSON.stringify(login)) },
  field(t("platform"), select("bridge", [["shopify", "Shopify"], ["woocommerce", "WooCommerce"]])),
  field(t("bridge_url"), input("bridge_url", "", { required: true, placeholder: "https://" })),
  field(t("public_url"), input("public_url", "", { required: true, placeholder: "https://" }), t("publicHint")),
  field(t("bridge_key"), input("bridge_key", "", { required: true })),
  field(t("bridge_secret"), input("bridge_secret", "", { required: true, type: "password" }), t("keysHint")));

/** `reading` is what was read earlier, if anything. */
export function products(reading, next) {
  const result = h("div.stack", { role: "status" }, reading && summary(reading, next));
  let asked;
  async function read(file) {
    const mine = (asked = {});
    sheet = file;
    fill(result, loading());
    const given = { ...(file && { name: file.name.slice(-255) }), ...(chosenCurrency && { currency: chosenCurrency }) };
    const shown = await post(`/setup/catalog?${query(given)}`, file).then((found) => summary(found, next), refusal);
    if (asked === mine) fill(result, shown);
  }
  async function connected() {
    const found = await connect();
    if (!found) return;
    [sheet, asked] = [];
    fill(result, summary(found, next));
  }
  const codes = [...new Set([...USUAL, ...Intl.supportedValuesOf("currency")])];
  const onchange = ({ target }) => {
    chosenCurrency = target.value;
    if (sheet !== undefined) read(sheet);
  };
  const currency = select("currency", [["", t("detect")], ...codes.map((code) => [code, `${code} · ${currencyNames.of(code)}`])], chosenCurrency, { onchange });
  return [
    h("div.card.stack", filePicker(read), row(field(t("currency"), currency), h("span")),
      h("div.bar", button([glyph("plug"), t("connect")], connected), button(t("sample"), () => read(null), ".quiet"))),
    result,
  ];
}
