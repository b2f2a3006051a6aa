// Signing in, the menu, and showing the page that the address names.
import { action, api, button, desk, field, fill, h, language, poll, staffName, words } from "./kit.js";
import { NAMES } from "./pages.js";

const t = words({
  desk: ["客服工作台", "Service desk"],
  key: ["员工密钥或店主密钥", "Your staff key, or the owner's key"],
  signIn: ["登录", "Sign in"],
  signOut: ["退出", "Sign out"],
  wrongKey: ["密钥不对，或已被撤销。", "That key is wrong, or has been revoked."],
  proxy: [
    "顾客都经由代理 {address} 访问，所以共用一个地址的限额。请把它加入 {setting}，然后重启。",
    "Shoppers arrive through the proxy {address}, so they share one address's limits. Add it to {setting}, and restart.",
  ],
  otherLanguage: ["English", "中文"],
});

const root = document.getElementById("desk");
const loaded = NAMES.map(async (name) => ({ name, ...(await import(`./pages/${name}.js`)) }));
const pages = await Promise.all(loaded);
const brand = (name) => h("div.brand", h("img", { src: "/static/desk/icon.svg", alt: "" }), name);
const refused = (error) => error.status === 401 || error.status === 403;

const languageSwitch = () =>
  button(t("otherLanguage"), () => {
    localStorage.setItem("desk.language", language === "zh" ? "en" : "zh");
    location.reload();
  }, ".quiet");

function signOut() {
  sessionStorage.removeItem("desk.key");
  sessionStorage.removeItem("desk.person"); // or the next person would approve in their name
  location.reload();
}

function askForKey(why = "") {
  const key = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const onsubmit = action(() => {
    sessionStorage.setItem("desk.key", key.value.trim().replace(/[^ -~]/g, "?"));
    return enter();
  });
  fill(root, h("form.card.sign-in", { onsubmit },
    brand("掌柜 Zhanggui"), h("h1", t("desk")), field(t("key"), key),
    why && h("p.notice", { role: "alert" }, why),
    h("button.primary", t("signIn")), languageSwitch()));
  key.focus();
}

async function enter() {
  try {
    Object.assign(desk, await api("/v1/desk"));
  } catch (error) {
    return askForKey(refused(error) ? t("wrongKey") : error.message);
  }
  const mine = pages.filter((page) => desk.merchant || !page.merchantOnly);
  const links = mine.map((page) => h("a", { href: `#${page.name}` }, page.title, h("b.count")));
  const main = h("main");
  const warning = h("p.notice", { role: "status" });
  fill(root, h("div.shell",
    warning,
    h("header.top", brand(desk.shop)),
    h("nav", links),
    h("div.account", h("span", staffName(desk.name)), languageSwitch(), button(t("signOut"), signOut, ".quiet")),
    main));

  let leaving;
  const route = () => {
    const [name, id] = location.hash.slice(1).split("/");
    const page = mine.find((each) => each.name === name) ?? mine[0];
    links.forEach((link, at) => (link.ariaCurrent = mine[at] === page ? "page" : null));
    links[mine.indexOf(page)].scrollIntoView({ block: "nearest", inline: "center" });
    leaving?.abort();
    leaving = new AbortController();
    const body = h("div.stack");
    fill(main, page.lead ? h("div.page", h("h1", page.title), h("p.lead", page.lead), body) : body);
    page.show(body, leaving.signal, id && encodeURIComponent(id));
  };
  addEventListener("hashchange", route);
  route();

  poll(new AbortController().signal, 3, async () => {
    const overview = await api("/v1/desk").catch((error) => refused(error) && signOut());
    Object.assign(desk, overview);
    const warned = desk.unlisted_proxy ? t("proxy", desk.unlisted_proxy) : "";
    if (warning.textContent !== warned) warning.textContent = warned;
    links.forEach((link, at) => fill(link.lastChild, desk.counts[mine[at].name] || ""));
    document.title = `${desk.counts.inbox ? `(${desk.counts.inbox}) ` : ""}${desk.shop} · ${t("desk")}`;
  });
}

document.documentElement.lang = language;
if (sessionStorage.getItem("desk.key")) enter();
else askForKey();
