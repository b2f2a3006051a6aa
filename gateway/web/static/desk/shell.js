// Signing in, the menu, and showing the page that the address names.
import { api, button, desk, fill, h, language, poll, staffName, words } from "./kit.js";
import { NAMES } from "./pages.js";
import { field, form, input, wrong } from "./ui/forms.js";
import { glyph } from "./ui/icons.js";
import { failed, loading } from "./ui/states.js";

const t = words({
  desk: ["店铺工作台", "Shop console"],
  key: ["员工密钥或店主密钥", "Your staff key, or the owner's key"],
  signIn: ["登录", "Sign in"],
  signOut: ["退出", "Sign out"],
  wrongKey: ["密钥不对，或已被撤销。", "That key is wrong, or has been revoked."],
  proxy: [
    "顾客都经由代理 {address} 访问，所以共用一个地址的限额。请把它加入 {setting}，然后重启。",
    "Shoppers arrive through the proxy {address}, so they share one address's limits. Add it to {setting}, and restart.",
  ],
  offline: ["连不上服务器，正在重试。页面上的内容可能不是最新的。", "The server can't be reached, so this page may be out of date. Trying again…"],
  skip: ["跳到正文", "Skip to the page"],
  setup: ["回到开店页", "Back to set-up"],
  menu: ["更多", "More"],
  close: ["收起", "Close menu"],
  shop: ["店铺", "Shop"],
  improve: ["优化", "Improve"],
  manage: ["管理", "Manage"],
  otherLanguage: ["English", "中文"],
});

const GROUPS = ["work", "shop", "improve", "manage"];
const root = document.getElementById("desk");
const loaded = Promise.all(NAMES.map(async (path) =>
  ({ name: path.split("/").at(-1), group: "work", ...(await import(`./pages/${path}.js`)) })));
const brand = (name) => h("div.brand", h("img", { src: "/static/desk/icon.svg", alt: "" }), name);
const justSetUp = sessionStorage.getItem("setup.created") !== null; // in this tab, which still has the last step
const refused = (error) => error.status === 401 || error.status === 403;

const languageSwitch = () =>
  button(t("otherLanguage"), () => {
    localStorage.setItem("desk.language", language === "zh" ? "en" : "zh");
    location.reload();
  }, ".quiet.small");

function signOut() {
  sessionStorage.clear(); // the key, and the name in which the owner approves payouts
  location.reload();
}

function askForKey() {
  const key = input("key", "", { type: "password", required: true, autocomplete: "current-password" });
  const submit = (typed) => {
    sessionStorage.setItem("desk.key", typed.key.replace(/[^ -~]/g, "?"));
    return enter().catch((error) => {
      throw refused(error) ? wrong("key", t("wrongKey")) : error;
    });
  };
  fill(root, h("div.card.stack.sign-in", brand("掌柜 Zhanggui"), h("h1", t("desk")),
    form({ submit, label: t("signIn"), extra: [h("span.grow"), languageSwitch()] }, field(t("key"), key))));
  key.focus();
}

/** A side bar, or on a phone a bottom bar that opens. */
function menu(pages) {
  const links = new Map(pages.map((page) =>
    [page, h(`a.${page.group}`, { href: `#${page.name}`, onclick: () => open(false) }, glyph(page.icon), h("span", page.title), h("b.count"))]));
  const section = (group) => {
    const within = pages.filter((page) => page.group === group).map((page) => links.get(page));
    return [group !== "work" && within.length > 0 && h("h3", t(group)), within];
  };
  const elsewhere = h("b.count");
  const toggle = h("button.quiet.menu", { onclick: () => open(!element.matches(".open")) });
  const element = h("nav", { onkeydown: ({ key }) => key === "Escape" && open(false) },
    brand(desk.shop), justSetUp && h("a", { href: "/static/setup/index.html" }, glyph("back"), t("setup")), GROUPS.map(section),
    h("div.account", h("span", staffName(desk.name)), languageSwitch(), button(t("signOut"), signOut, ".quiet.small")),
    toggle);
  function open(wanted) {
    toggle.ariaExpanded = element.classList.toggle("open", wanted);
    fill(toggle, glyph(wanted ? "close" : "menu"), t(wanted ? "close" : "menu"), elsewhere);
  }
  open(false);
  const shown = (count) => (count > 999 ? "999+" : count || "");
  return {
    element,
    mark(current) {
      open(false);
      links.forEach((link, page) => (link.ariaCurrent = page === current ? "page" : null));
    },
    count() {
      links.forEach((link, page) => fill(link.lastChild, shown(desk.counts[page.name])));
      fill(elsewhere, shown(pages.reduce((sum, page) => sum + (page.group !== "work" && desk.counts[page.name] || 0), 0)));
    },
  };
}

async function enter() {
  Object.assign(desk, await api("/v1/desk"));
  const pages = (await loaded).filter((page) => desk.merchant || !page.merchantOnly);
  const [nav, main, warning] = [menu(pages), h("main", { tabindex: -1 }), h("p.notice", { role: "status" })];
  fill(root, h("div.shell", h("button.skip", { onclick: () => main.focus() }, t("skip")), warning, nav.element, main));

  const first = (!desk.merchant && pages.find((page) => page.name === "inbox")) || pages[0];
  let leaving;
  const route = async () => {
    const [name, ...rest] = location.hash.slice(1).split("/");
    const page = pages.find((each) => each.name === name) ?? first;
    nav.mark(page);
    leaving?.abort();
    leaving = new AbortController();
    const [body, focused] = [h("div.stack"), main.contains(document.activeElement) && document.activeElement];
    fill(main, page.lead ? h("div.page", h("h1", page.title), h("p.lead", page.lead), body) : body);
    main.scrollTop = 0;
    try {
      const showing = page.show(body, leaving.signal, rest.length ? segment(rest.join("/")) : undefined);
      if (focused && !main.contains(document.activeElement)) {
        ([...main.querySelectorAll("a")].find((link) => link.hash === focused.hash) ?? main).focus({ preventScroll: true });
      }
      await showing;
    } catch (error) {
      fill(body, failed(error, route));
    }
  };
  addEventListener("hashchange", route);
  route();

  const refresh = poll(new AbortController().signal, 3, async () => {
    const overview = await api("/v1/desk").catch((error) => refused(error) && signOut());
    Object.assign(desk, overview);
    const warned = !overview ? t("offline") : desk.unlisted_proxy ? t("proxy", desk.unlisted_proxy) : "";
    if (warning.textContent !== warned) warning.textContent = warned;
    nav.count();
    document.title = `${desk.counts.inbox ? `(${desk.counts.inbox}) ` : ""}${desk.shop} · ${t("desk")}`;
    dispatchEvent(new Event("overview"));
  });
  new Worker("/static/desk/ticker.js").onmessage = () => document.hidden && refresh();
}

/** The rest of an address, encoded once, so that a page can put it in a path. */
function segment(text) {
  try {
    return encodeURIComponent(decodeURIComponent(text));
  } catch {
    return encodeURIComponent(text);
  }
}

async function resume() {
  fill(root, h("div.page", loading()));
  await enter().catch((error) => (refused(error) ? askForKey() : fill(root, failed(error, resume))));
}

document.documentElement.lang = language;
if (sessionStorage.getItem("desk.key")) resume();
else askForKey();
