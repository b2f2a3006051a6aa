// What every page of the desk shares. Forms, dialogs, tables and states are in ui/.

/** The answer of GET /v1/desk, kept fresh by the shell. */
export const desk = {};

export const language =
  localStorage.getItem("desk.language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

/** Makes `t(key, values)` from `{key: [Chinese, English]}`. An unknown key gives `otherwise`. */
export function words(table) {
  return (key, values = {}, otherwise = key) =>
    Object.hasOwn(table, key)
      ? table[key][language === "zh" ? 0 : 1].replace(/\{(\w+)\}/g, (_, name) => values[name])
      : otherwise;
}

const t = words({
  offline: ["连不上服务器，请稍后重试。", "The server can't be reached. Try again."],
  merchant: ["店主", "Owner"],
  guest: ["访客 {id}", "Guest {id}"],
  now: ["刚刚", "just now"],
});

// The API's problems that staff can meet, in their language. Others keep the server's own detail.
const problems = words({
  "not-allowed": ["只有店主可以这样做。", "Only the owner can do that."],
  "not-signed-in": ["请重新登录。", "Please sign in again."],
  "invalid-request": ["填写的内容有误，请检查后再试。", "Something entered is not valid. Check it and try again."],
  "internal-error": ["服务器出错了，原因记在日志里。", "Something went wrong on the server. Its log has the cause."],
  "store-unavailable": ["数据库暂时没有响应，请稍后重试。", "The database is not answering. Try again in a moment."],
  "rate-limited": ["操作太频繁，请稍后重试。", "That was too fast. Try again in a moment."],
  "unknown-conversation": ["这个会话已过期或已删除。", "This conversation has expired or been erased."],
  "claim-has-moved": ["这笔理赔刚刚有了变化，请看过最新状态再操作。", "This claim has just changed. Look at it again first."],
  "unknown-order": ["找不到这个订单，请到店铺后台查看。", "That order is not known here. Look it up in your store."],
  "unknown-ticket": ["这个工单已过期或已删除。", "This ticket has expired or been erased."],
  "unknown-staff": ["这位员工的密钥已被撤销。", "That person's key has been revoked."],
  "name-taken": ["这个名字已经有人用了。", "Somebody already has that name."],
});

/** Loads the style sheet that lies beside a module: `await styles(import.meta.url)`. */
export const styles = (moduleUrl) => new Promise((done) =>
  document.head.append(h("link", { rel: "stylesheet", href: moduleUrl.replace(/js$/, "css"), onload: done, onerror: done })));

const SVG = new Set(["svg", "path"]);
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.note", {onclick}, ...children)`. Strings become text, never markup. */
export function h(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const element = SVG.has(name) ? document.createElementNS("http://www.w3.org/2000/svg", name) : document.createElement(name);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

const painted = new WeakMap();

/** Runs `redraw`, and puts the keyboard back on the like control, or else on `element`. */
function keepingFocus(element, redraw) {
  const held = element.contains(document.activeElement) && document.activeElement;
  const row = held && held.closest("[data-key]")?.dataset.key;
  redraw();
  if (!held || held.isConnected) return;
  const like = (each) => each.closest("[data-key]")?.dataset.key === row &&
    (held.hash ? each.hash === held.hash : row && each.textContent === held.textContent);
  const next = [...element.querySelectorAll(held.localName)].find(like);
  if (!next && !element.hasAttribute("tabindex")) element.tabIndex = -1;
  (next ?? element).focus({ preventScroll: true });
}

/** Redraws only if `data` changed. */
export function paint(element, data, draw) {
  const text = JSON.stringify(data);
  if (painted.get(element) === text) return;
  painted.set(element, text);
  keepingFocus(element, () => fill(element, draw()));
}

/** Keeps a child for each item, by its `id`, and redraws only those that changed and hold no form. */
export function paintEach(element, items, draw, otherwise) {
  const old = new Map([...element.children].map((child) => [child.dataset.key, child]));
  const children = items.map((item) => {
    const [text, kept] = [JSON.stringify(item), old.get(String(item.id))];
    if (kept && (painted.get(kept) === text || kept.querySelector("form"))) return kept;
    const child = draw(item);
    child.dataset.key = item.id;
    painted.set(child, text);
    return child;
  });
  if (!children.length && otherwise) children.push(old.get("") ?? otherwise());
  children.forEach((child) => (child.dataset.key ??= ""));
  keepingFocus(element, () => {
    [...element.children].forEach((child) => children.includes(child) || child.remove());
    children.forEach((child, at) => element.children[at] === child || element.insertBefore(child, element.children[at]));
  });
}

/** Throws an error that has the problem's `status`, `kind`, `errors` and whole body as `problem`. */
export async function request(path, options = {}) {
  const key = sessionStorage.getItem("desk.key");
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json", "Accept-Language": language };
  const response = await fetch(path, { ...options, headers: { ...headers, ...options.headers } }).catch(() => {
    throw new Error(t("offline"));
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  const kind = problem?.type?.split(":").at(-1) ?? "";
  const error = new Error(problems(kind, {}, problem?.detail ?? t("offline")));
  throw Object.assign(error, { status: response.status, kind, errors: problem?.errors ?? [], problem });
}

export async function api(path, method = "GET", body = undefined) {
  const text = JSON.stringify(body, (_, v) => (typeof v === "string" ? v.toWellFormed() : v));
  const response = await request(path, { method, body: text, signal: AbortSignal.timeout(30_000) });
  return response.json().catch(() => null);
}

/** Saves an answer as a file. A link could not carry the key. */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await request(path)).blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer;

export function toast(text) {
  const element = fill(document.getElementById("toast"), text);
  element.popover = "manual"; // shown afresh, so that it lies above an open dialog
  element.togglePopover?.(false);
  element.togglePopover?.(true);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 5000);
}

const SHIELD_MS = 800;
let press; // the pointer's click that is being handled

addEventListener("click", (event) => {
  press = event.detail ? event : undefined;
  setTimeout(() => (press = undefined));
}, true);
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
}, true);

/** Covers the spot just clicked, where another customer's button may appear. Returns "uncover soon". */
function shield() {
  if (!press) return () => {};
  const lift = () => cover.remove();
  const cover = h("div.click-shield", { onwheel: lift, onpointerleave: (event) => event.pointerType === "mouse" && lift() });
  Object.assign(cover.style, { left: `${press.clientX}px`, top: `${press.clientY}px` });
  document.body.append(cover);
  return () => setTimeout(lift, SHIELD_MS);
}

/** An event handler that runs one at a time, takes a double click as one, and shows its failure. */
export function action(act) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy || press?.detail > 1) return;
    busy = true;
    const control = event?.submitter ?? event?.currentTarget;
    const uncover = shield();
    control?.setAttribute("aria-busy", true);
    try {
      await act(event);
    } catch (error) {
      toast(error.message);
    } finally {
      busy = false;
      control?.removeAttribute("aria-busy");
      uncover();
    }
  };
}

/** Calls `load` now and every few seconds until `signal` aborts. Returns "load now". */
export function poll(signal, seconds, load) {
  let timer;
  let queue = Promise.resolve();
  const once = async () => {
    clearTimeout(timer);
    if (signal.aborted) return;
    await load().catch((error) => signal.aborted || toast(error.message));
    timer = setTimeout(now, seconds * 1000);
  };
  const now = () => (queue = queue.then(once));
  now();
  return now;
}

/** Asks once typing pauses, and shows only the newest answer. */
export function latest(ask, show, fail = (error) => toast(error.message)) {
  let timer;
  return () => {
    clearTimeout(timer);
    const mine = setTimeout(async () => {
      try {
        const answer = await ask();
        if (timer === mine) show(answer);
      } catch (error) {
        if (timer === mine) fail(error);
      }
    }, 200);
    timer = mine;
  };
}

export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
export const button = (label, act, kind = "") =>
  h(`button${kind}`, { type: "button", onclick: action(act) }, label);
export const tag = (text, tone = "") => h(`span.tag${tone && `.${tone}`}`, text);
export const tabs = (page, names, chosen, label) =>
  h("div.tabs", names.map((name) => h("a", { href: `#${page}/${name}`, "aria-current": name === chosen }, label(name))));
export const pair = (label, value, kind = "") => h(`div.pair${kind}`, h("span", label), h("b", value));
export const staffName = (name) => (name === "merchant" ? t("merchant") : name);
export const shopperName = (buyerId, id) => buyerId ?? t("guest", { id: id?.slice(-4) ?? "" });

export function money(minor) {
  const { currency, decimals } = desk;
  const format = { style: "currency", currency, currencyDisplay: "narrowSymbol" };
  const printer = new Intl.NumberFormat(language, { ...format, minimumFractionDigits: decimals });
  return printer.format(`${minor}E-${decimals}`); // as a decimal string, so never through a float
}

export const number = (value) => value?.toLocaleString(language) ?? "–";
export const percent = new Intl.NumberFormat(language, { style: "percent", maximumFractionDigits: 1 }).format;

export function moment(at) {
  const parts = { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" };
  return new Date(at).toLocaleString(language, { ...parts, hourCycle: "h23", timeZone: desk.timezone });
}

export function ago(at) {
  const minutes = Math.floor((new Date(desk.now) - new Date(at)) / 60_000);
  if (minutes < 1) return t("now");
  if (minutes >= 24 * 60) return moment(at);
  const [count, unit] = minutes < 60 ? [minutes, "minute"] : [Math.floor(minutes / 60), "hour"];
  return new Intl.RelativeTimeFormat(language, { style: "short" }).format(-count, unit);
}
