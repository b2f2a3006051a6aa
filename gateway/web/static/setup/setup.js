// The first run, in three steps: products, the shop's details, and trying it.
import { api, button, fill, h, language, request, words } from "../desk/kit.js";
import { empty, failed, loading } from "../desk/ui/states.js";
import { details } from "./details.js";
import { launch } from "./launch.js";
import { products } from "./products.js";

const t = words({
  title: ["开店", "Set up your shop"],
  products: ["导入商品", "Your products"],
  details: ["店铺信息", "Your shop"],
  launch: ["试聊和上线", "Try it"],
  productsLead: ["上传商品表格，或连接您的网店。此时还不会写入任何文件。", "Upload an export, or connect your store. Nothing is written yet."],
  detailsLead: ["除了店名，都可以先不填。运费、退换货和政策以后都能在工作台里改。", "Only the name is needed. Shipping, returns and policies can all be changed later."],
  launchLead: ["店铺已经建好。像顾客一样聊一聊，再把它放到您的网站上。", "Your shop is made. Chat as a shopper would, then put it on your site."],
  used: ["这个链接已经用过，或者不完整", "This link has been used, or is incomplete"],
  usedNote: ["请在终端里按 Ctrl-C，再运行一次 zhanggui setup，然后打开它给出的新链接。", "Press Ctrl-C in the terminal, run zhanggui setup again, and open the new link that it prints."],
  otherLanguage: ["English", "中文"],
});

const STEPS = ["products", "details", "launch"];
const LAUNCH = "/static/setup/index.html"; // which the shop's own server has too
const main = h("main.stack", { tabindex: -1 });

function step(name, ...children) {
  const at = STEPS.indexOf(name);
  main.classList.toggle("beside-chat", name === "launch");
  fill(main, h("ol.steps", STEPS.map((each, index) => h(index < at ? "li.done" : "li", { "aria-current": index === at && "step" }, t(each)))),
    h("div", h("h1", t(name)), h("p.lead", t(`${name}Lead`))), children).focus();
  scrollTo(0, 0);
}

let typed; // the second step's draft, which outlasts a step back

const first = (reading) => step("products", products(reading, second));
const second = (reading) => step("details", details(reading, (typed ??= {}), () => first(reading), third));

function third(created) {
  sessionStorage.setItem("desk.key", created.merchant_key);
  sessionStorage.setItem("setup.created", JSON.stringify(created));
  localStorage.removeItem("setup.key");
  history.replaceState(null, "", LAUNCH);
  step("launch", launch(created));
}

/** The link's key works once, so the browser keeps the one that it gets in exchange. */
async function begin() {
  const created = sessionStorage.getItem("setup.created");
  if (created && location.pathname === LAUNCH) return third(JSON.parse(created));
  fill(main, loading());
  const key = new URLSearchParams(location.hash.slice(1)).get("key")?.replace(/[^\w-]/g, "");
  try {
    const answer = key && (await request("/setup/session", { method: "POST", headers: { Authorization: `Bearer ${key}` } }).catch((error) => {
      if (error.status !== 403) throw error;
    }));
    if (answer) localStorage.setItem("setup.key", await answer.json());
    history.replaceState(null, "", "/");
    sessionStorage.setItem("desk.key", localStorage.getItem("setup.key"));
    first(await api("/setup/reading"));
  } catch (error) {
    fill(main, error.status === 403 ? empty(t("used"), t("usedNote"), { icon: "shield" }) : failed(error, begin));
  }
}

const otherLanguage = () => {
  localStorage.setItem("desk.language", language === "zh" ? "en" : "zh");
  location.reload();
};

document.documentElement.lang = language;
document.title = `${t("title")} · 掌柜 Zhanggui`;
fill(document.getElementById("setup"),
  h("header.top", h("img", { src: "/static/desk/icon.svg", alt: "" }), h("strong.grow", "掌柜 Zhanggui"), button(t("otherLanguage"), otherLanguage, ".quiet.small")),
  main);
addEventListener("hashchange", begin);
begin();
