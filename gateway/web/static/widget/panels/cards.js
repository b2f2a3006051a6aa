import { el, icon, iconButton, pageLink, picture } from "../dom.js";

const MAX_DETAIL = 90; // characters, under a large picture

/** Products: side by side if they have pictures, as a table if they are compared, or else as rows. */
export function cards(products, tools, { short_text: isSubject, shownBefore = [] }) {
  if (products.length > 1 && products.every((each) => each.facts?.length)) return comparison(products, tools);
  const isReminder = !isSubject && products.length === 1 && shownBefore.join() === products[0].product_id;
  const isWordy = products.some((each) => each.detail?.length > MAX_DETAIL);
  const large = !isReminder && !isWordy && products.some((each) => each.image);
  const list = el(`ol.cards.${large ? "large" : "rows"}`, {}, products.map((each) => card(each, large, tools)));
  return large && products.length > 1 ? carousel(list, tools) : list;
}

function card(product, large, tools) {
  const { title, note, detail, facts = [], total, currency, image, url } = product;
  const about = [detail, ...facts.map((fact) => fact.join(": "))].filter(Boolean).join("\n") || note;
  return el(
    "li.panel.card",
    {},
    (large || image) && cover(product),
    el("div.about", {}, pageLink(".title", url, title), about && el("small", {}, about)),
    el("b.cost", {}, tools.money(total, currency)),
    el("div.actions", {}, button("ask", product, tools), button("add", product, tools)),
  );
}

/** The title beside it is the same link, so the keyboard and screen readers skip this one. */
function cover({ url, image }) {
  const node = pageLink(".cover", url, picture(image));
  node.setAttribute("aria-hidden", "true");
  if (node.href) node.tabIndex = -1;
  return node;
}

function button(kind, { product_id, title }, { say, send }) {
  const [style, wording, verb] = kind === "add" ? ["primary", "askToAdd", "add"] : ["secondary", "askAbout", "price"];
  const onclick = () => send(say(wording, { title }), { do: verb, lines: [{ product_id }] });
  return el(`button.${style}.${kind}`, { onclick, "aria-label": `${say(kind)}: ${title}` }, kind === "add" && icon("plus"), say(kind));
}

function carousel(list, { say }) {
  const turn = (way) => () => list.scrollBy({ left: way * list.firstChild.offsetWidth });
  const back = iconButton(".arrow.previous", "previous", say("previous"), turn(-1));
  const on = iconButton(".arrow.next", "next", say("next"), turn(1));
  const showArrows = () => {
    back.hidden = list.scrollLeft < 8;
    on.hidden = list.scrollLeft + list.clientWidth > list.scrollWidth - 8;
  };
  list.addEventListener("scroll", showArrows);
  new ResizeObserver(showArrows).observe(list);
  back.tabIndex = on.tabIndex = -1; // the keyboard scrolls it by going from card to card
  return el("div.carousel", {}, list, back, on);
}

/** Lets 595×580×850, or a price, wrap before a figure and not inside one. */
const breakable = (text) => text.split(/([×*/\p{Sc}])/u).map((part, at) => [part, at % 2 === 1 && el("wbr")]);

/** Each fact's name spans the table above its values, so that three products fit a small phone. */
function comparison(products, tools) {
  const { say, money } = tools;
  const cells = (tag, attributes, draw) => el("tr", {}, products.map((each) => el(tag, attributes, draw(each))));
  const group = (name, draw) =>
    el("tbody", {}, el("tr", {}, el("th", { colspan: products.length, scope: "rowgroup" }, name)), cells("td", {}, draw));
  const names = new Set(products.flatMap((each) => each.facts.map(([name]) => name)));
  const pictured = products.some((each) => each.image);
  return el(
    "table.panel.comparison",
    { "aria-label": say("comparison") },
    el("thead", {}, cells("th", { scope: "col" }, (each) => [pictured && cover(each), pageLink(".title", each.url, each.title)])),
    [...names].map((name) => group(name, (each) => breakable(new Map(each.facts).get(name) || "–"))),
    group(say("price"), (each) => [el("b.cost", {}, breakable(money(each.total, each.currency))), button("add", each, tools)]),
  );
}
