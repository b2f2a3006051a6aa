// What every page of the desk shares.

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

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `h("p.note", {onclick}, ...children)`. Strings become text, never markup. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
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

/** Redraws only if `data` changed, and keeps the keyboard on the link that it was on. */
export function paint(element, data, draw) {
  const text = JSON.stringify(data);
  if (painted.get(element) === text) return;
  painted.set(element, text);
  const href = element.contains(document.activeElement) && document.activeElement.hash;
  fill(element, draw());
  if (href) [...element.querySelectorAll("a")].find((link) => link.hash === href)?.focus();
}

/** Throws an error that has the problem's `status` and detail. */
async function request(path, options) {
  const key = sessionStorage.getItem("desk.key");
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
  const response = await fetch(path, { ...options, headers }).catch(() => {
    throw new Error(t("offline"));
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  throw Object.assign(new Error(problem?.detail ?? t("offline")), { status: response.status });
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
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(element), 5000);
}

/** An event handler that runs one at a time, and shows its failure. */
export function action(act) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await act(event);
    } catch (error) {
      toast(error.message);
    } finally {
      busy = false;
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

export const button = (label, act, kind = "") =>
  h(`button${kind}`, { type: "button", onclick: action(act) }, label);
export const field = (label, input) => h("label.field", h("span", label), input);
export const pair = (label, value, kind = "") => h(`div.pair${kind}`, h("span", label), h("b", value));
export const empty = (title, note) => h("div.empty", h("strong", title), note && h("p", note));
export const staffName = (name) => (name === "merchant" ? t("merchant") : name);
export const shopperName = (buyerId, id) => buyerId ?? t("guest", { id: id?.slice(-4) ?? "" });

export function money(minor) {
  const { currency, decimals } = desk;
  const format = { style: "currency", currency, currencyDisplay: "narrowSymbol" };
  const printer = new Intl.NumberFormat(language, { ...format, minimumFractionDigits: decimals });
  return printer.format(`${minor}E-${decimals}`); // as a decimal string, so never through a float
}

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
