// The first step: a sheet or a store, and what was read from it.
import { button, desk, fill, h, language, money, number, request, words } from "../desk/kit.js";
import { folded, query, section } from "../desk/pages/shop/draft.js";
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
  shopify: ["在 Shopify 的 Dev Dashboard 里新建一个应用，安装到网店。所需的权限见手册的 Shopify 一页（docs/shopify.md）。", "In Shopify's Dev Dashboard, create an app and install it on your store. The manual's Shopify page (docs/shopify.md) lists the scopes that it needs."],
  woocommerce: ["在 WooCommerce → 设置 → 高级 → REST API 里，为管理员添加一个读写密钥。", "In WooCommerce → Settings → Advanced → REST API, add a Read/Write key for an administrator."],
  slow: ["商品多时要等几分钟。", "A large store takes a few minutes."],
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

/** Warnings name the shop's copy of the sheet, which the merchant knows by its own name. */
const named = (reading, file) =>
  ({ ...reading, warnings: reading.warnings.map((each) => each.replace(/^catalog\.\w+/, (copy) => file?.name ?? copy)) });

function summary(reading, next) {
  Object.assign(desk, { currency: reading.currency, decimals: reading.decimals });
  const columns = [
    { label: t("product"), cell: (each) => h("strong", each.title) },
    { label: t("variants"), number: true, cell: (each) => each.variants },
    { label: label("stock"), number: true, cell: ({ stock }) => (stock == null ? h("span.soft", t("untracked")) : number(stock)) },
    { label: label("price"), number: true, obvious: true, cell: ({ lowest, highest }) => [...new Set([lowest, highest])].map(money).join(" – ") },
  ];
  return [
    section(t("read", { products: number(reading.products), variants: number(reading.variants) }), t("check", reading),
      table(columns, reading.sample), warningList(reading.warnings), folded(t("how"), false, notes(reading.notes)),
      reading.left_out.length > 0 && folded(t("leftOut", { n: reading.left_out.length }), true, notes(reading.left_out))),
    h("div.bar.onward", button(t("next"), () => next(reading), ".primary")),
  ];
}

// Each in the words of its own admin pages.
const PLATFORMS = {
  shopify: { name: "Shopify", example: "https://your-store.myshopify.com", key: "Client ID", secret: "Client secret" },
  woocommerce: { name: "WooCommerce", example: "https://shop.example", key: "Consumer key", secret: "Consumer secret" },
};

function connect() {
  const [address, login] = [input("bridge_url", "", { required: true }), h("div.stack")];
  const adapt = () => {
    const { example, key, secret } = PLATFORMS[platform.value];
    address.placeholder = example;
    fill(login, h("p.notice.info", t(platform.value)),
      field(key, input("bridge_key", "", { required: true })),
      field(secret, input("bridge_secret", "", { required: true, type: "password" })));
  };
  const platform = select("bridge", Object.entries(PLATFORMS).map(([value, { name }]) => [value, name]), "shopify", { onchange: adapt });
  adapt();
  const submit = (typed) => post("/setup/store", JSON.stringify(typed));
  return ask({ title: t("connect"), label: t("doConnect"), submit, extra: h("small.grow", t("slow")) },
    field(t("platform"), platform), field(t("bridge_url"), address), login,
    field(t("public_url"), input("public_url", "", { required: true, placeholder: "https://chat.shop.example" }), t("publicHint")));
}

/** `reading` is what was read earlier, if anything. */
export function products(reading, next) {
  const result = h("div.stack", { role: "status" }, reading && summary(reading, next));
  let asked;
  async function read(file) {
    const mine = (asked = {});
    sheet = file;
    fill(result, loading());
    const given = { ...(file && { name: file.name.slice(-255) }), ...(chosenCurrency && { currency: chosenCurrency }) };
    const shown = await post(`/setup/catalog?${query(given)}`, file).then((found) => summary(named(found, file), next), refusal);
    if (asked === mine) fill(result, shown).scrollIntoView({ block: "nearest" });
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
    h("div.card.stack", filePicker(read),
      h("div.bar.sources", button([glyph("plug"), t("connect")], connected), button(t("sample"), () => read(null)), field(t("currency"), currency))),
    result,
  ];
}
