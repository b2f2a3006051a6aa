import { el, icon, webAddress } from "../dom.js";
import { quoteLine } from "./quote-line.js";

const STEPPER_PAUSE_MS = 600; // taps on + and − within this become one message
const MINUTE = 60_000;

const row = (name, amount, kind = "") => el(`div.row${kind}`, {}, el("dt", {}, name), el("dd", {}, amount));
const itemOf = (line, { quote_items: items }) => items?.find((item) => item.line_id === line.id);

/** The action that quotes a transcript line's goods again, with only the options that were chosen. */
export function actionOf(said) {
  const lines = said.quote.lines.map((line) => {
    const { product_id, variant_id, quantity } = line;
    const chosen = (itemOf(line, said)?.options ?? []).filter((each) => each.chosen !== null);
    const open = said.quote.unchosen?.some((each) => each.line_id === line.id);
    const options = chosen.map((each) => [each.name, each.chosen]);
    return { product_id, quantity, ...(open || options.length ? { options } : { variant_id }) };
  });
  return { do: "quote", lines };
}

/**
 * The itemised price and the way to checkout. Only the newest card can be edited.
 * `update({newest, replaced, closed, order})` tells it what has happened since.
 */
export function quote(quote, tools, said) {
  const money = (minor) => tools.money(minor, quote.currency);
  const [goods, foot] = [el("ul.items"), el("footer", { "aria-live": "off" })];
  const notes = said.short_text && said.notes?.length > 0 && el("ul.notes", {}, said.notes.map((note) => el("li", {}, note)));
  const node = el("section.panel.quote", { "aria-label": tools.say("quote") }, goods, sums(quote, money, tools), notes, foot);
  let state = { newest: true };
  let ticking, stepping, edited;

  const busy = (on) => node.setAttribute("aria-busy", on);
  function drawGoods() {
    const lines = actionOf(said).lines;
    const wanted = (line) => lines[quote.lines.indexOf(line)];
    const send = (text, action = { do: "quote", lines }) => {
      clearTimeout(stepping);
      stepping = null;
      busy((edited = true));
      tools.send(text, structuredClone(action));
    };
    const edit = {
      quantity(line, quantity) {
        wanted(line).quantity = quantity;
        busy((edited = true));
        clearTimeout(stepping);
        stepping = setTimeout(send, STEPPER_PAUSE_MS, tools.say("askForQuantity", { ...line, quantity }));
      },
      option(line, name, value, label, clashes) {
        const others = clashes ? [] : wanted(line).options.filter(([other]) => other !== name);
        wanted(line).options = [...others, [name, value]];
        send(tools.say("askForOption", { ...line, value: label }));
      },
      remove: (line) => send(tools.say("askToRemove", line), { do: "remove", lines: [wanted(line)] }),
    };
    const pictured = said.quote_items?.some((item) => item.image);
    const shared = { money, pictured, alone: quote.lines.length === 1, edit: said.quote_items?.length > 0 && edit };
    goods.replaceChildren(...quote.lines.map((line) => quoteLine(line, itemOf(line, said), shared, tools)));
    busy((edited = false));
  }

  function drawFooter() {
    clearTimeout(ticking);
    const left = quote.expires_at ? Date.parse(quote.expires_at) - tools.now() : Infinity; // a preview
    const { order, closed, replaced, newest } = state;
    const over = closed || replaced || left <= 0 || (!newest && quote.unchosen?.length > 0);
    const standing = order ? "ordered" : over ? "over" : newest ? "open" : "earlier";
    const words = standing === "over" ? tools.say(left <= 0 ? "expired" : "earlierQuote") : order ? tools.say("order", order) : heldFor(left, quote, tools);
    if (node.dataset.standing !== standing) foot.replaceChildren(el("small"), nextStep(standing, tools, said) || "");
    foot.firstChild.textContent = words;
    node.dataset.standing = standing;
    if (quote.expires_at && left > 0) ticking = setTimeout(drawFooter, left % MINUTE || MINUTE);
  }

  node.update = (news) => {
    state = news;
    node.classList.toggle("replaced", state.replaced);
    if (edited && !stepping && state.newest) drawGoods(); // the change brought no new quote
    if (!state.newest) busy(false);
    drawFooter();
  };
  drawGoods();
  drawFooter();
  return node;
}

/** A bargain's own term is in the notes, and a second one beside it would only confuse. */
function heldFor(left, { agreements }, { say }) {
  if (left === Infinity || agreements?.length) return "";
  const minutes = Math.ceil(left / MINUTE);
  return minutes > 120 ? say("heldHours", { hours: Math.floor(minutes / 60) }) : say("heldMinutes", { minutes });
}

function sums(quote, money, { say }) {
  const saving = (name, minor) => minor > 0 && row(name, `−${money(minor)}`, ".saving");
  const all = (field) => quote.lines.reduce((sum, line) => sum + line[field], 0);
  const free = quote.free_shipping;
  const fee = quote.shipping ? money(quote.shipping) : [free?.waived > 0 && el("s", {}, money(free.waived)), say("freeShipping")];
  return el(
    "dl",
    {},
    saving(say("instantOff"), all("instant_off")),
    saving(say("depositBonus"), all("deposit_bonus")),
    quote.applied.map((offer) => saving(offer.name, offer.discount)),
    quote.gifts.map(({ name, quantity }) => row(say("gift", { name }), `× ${quantity}`)),
    row([say("shipping"), free?.name && el("small", {}, free.name)], quote.shipping_status === "included" ? fee : say(quote.shipping_status)),
    row([say("total"), !quote.tax_included && el("small", {}, say("taxExtra"))], money(quote.total), ".total"),
    quote.unverified?.length > 0 && row(say("planCheck").delivery, say("planState").unverified),
    quote.presale && row(say("dueNow"), money(quote.presale.due_now), ".due"),
    quote.presale && row(say("balance"), money(quote.presale.balance)),
  );
}

function nextStep(standing, { say, send, server, hostChecksOut }, said) {
  const { quote } = said;
  if (standing === "ordered") return el("span.ordered", {}, icon("check"), say("ordered"));
  if (standing === "over") {
    const title = quote.lines.map((line) => line.title).join(say("listMark"));
    return el("button.secondary", { onclick: () => send(say("askAgain", { title }), actionOf(said)) }, say("requote"));
  }
  const href = webAddress(quote.checkout_url, server);
  const onclick = (event) => {
    const offer = new CustomEvent("zhanggui:checkout", { detail: quote, cancelable: true });
    const changing = event.target.closest("[aria-busy=true]"); // so this total is about to be replaced
    if (changing || !window.dispatchEvent(offer)) event.preventDefault();
  };
  const ready = quote.expires_at && !quote.unchosen?.length && (href || hostChecksOut);
  return ready && el(`${href ? "a" : "button"}.primary.checkout`, { href, onclick }, say("checkout"));
}
