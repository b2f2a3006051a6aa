import { el, webAddress } from "../dom.js";

const row = (name, amount, kind = "") =>
  el(`div.row${kind}`, {}, el("dt", {}, name), el("dd", {}, amount));

/** The itemised price, how long it holds, and the way to checkout or the options to choose first. */
export function quote(quote, tools) {
  const { say } = tools;
  const money = (minor) => tools.money(minor, quote.currency);
  const saving = (name, minor) => minor > 0 && row(name, `−${money(minor)}`, ".saving");
  const line = (each) => [
    row(
      [each.title, el("small", {}, `${each.variant} × ${each.quantity}`)],
      money(each.unit_price * each.quantity),
    ),
    saving(say("instantOff"), each.instant_off),
    saving(say("depositBonus"), each.deposit_bonus),
  ];
  const fee = quote.shipping ? money(quote.shipping) : say("freeShipping");
  return el(
    "section.panel.quote",
    { "aria-label": say("quote") },
    el(
      "dl",
      {},
      quote.lines.flatMap(line),
      quote.applied.map((offer) => saving(offer.name, offer.discount)),
      quote.gifts.map(({ name, quantity }) => row(say("gift", { name }), `× ${quantity}`)),
      row(say("shipping"), quote.shipping_status === "included" ? fee : say(quote.shipping_status)),
      row(
        [say("total"), !quote.tax_included && el("small", {}, say("taxExtra"))],
        money(quote.total),
        ".total",
      ),
      quote.unverified?.length > 0 && row(say("planCheck").delivery, say("planState").unverified),
      quote.presale && row(say("dueNow"), money(quote.presale.due_now)),
      quote.presale && row(say("balance"), money(quote.presale.balance)),
    ),
    quote.expires_at && footer(quote, tools),
  );
}

/** The unchosen options of one line at a time, since a button sends only its value. */
export const toChoose = (quote) =>
  (quote?.unchosen ?? []).filter((each) => each.line_id === quote.unchosen[0].line_id);

function footer(quote, { say, time, send, server, now, hostChecksOut }) {
  const href = webAddress(quote.checkout_url, server);
  const onclick = (event) => {
    const offer = new CustomEvent("zhanggui:checkout", { detail: quote, cancelable: true });
    if (!window.dispatchEvent(offer)) event.preventDefault();
  };
  const choices = ({ line_id, option, values }) => {
    const { title } = quote.lines.find((line) => line.id === line_id);
    const label = say("choose", { option: quote.lines.length > 1 ? `${title} ${option}` : option });
    return el(
      "div.chips.unchosen",
      { role: "group", "aria-label": label },
      el("small", {}, label),
      values.map((value) => el("button.chip", { onclick: () => send(value) }, value)),
    );
  };
  const node = el(
    "footer",
    {},
    el("small", {}, say("validUntil", { time: time(quote.expires_at) })),
    quote.unchosen?.length
      ? toChoose(quote).map(choices)
      : (href || hostChecksOut) &&
          el(href ? "a.primary" : "button.primary", { href, onclick }, say("checkout")),
  );
  const expire = () =>
    node.replaceChildren(
      el("small", {}, say("expired")),
      el("button.chip", { onclick: () => send(say("askAgain")) }, say("requote")),
    );
  setTimeout(expire, Math.max(0, Date.parse(quote.expires_at) - now()));
  return node;
}
