import { el, picture } from "../dom.js";

const STEPS = ["paid", "shipped", "delivered"];
const MAX_ITEMS = 3;

/** Order cards: to read a status from or, with `pick`, to choose among. */
export function orders(list, tools) {
  return el("ul.orders", {}, list.map((each) => order(each, tools)));
}

function order({ number, status, placed_on: placed, total, currency, items, pick, ...parcel }, { say, money, day, send }) {
  const fact = (name, value) => value && el("div.row", {}, el("dt", {}, name), el("dd", {}, value));
  const item = ({ title, variant, quantity, image }) =>
    el("div.item", {}, items.some((each) => each.image) && picture(image), el("div.about", {}, el("b.title", {}, title), el("small", {}, `${variant ?? ""} × ${quantity}`)));
  const reached = STEPS.indexOf(status);
  const step = (name, at) => el("li", { "data-state": at <= reached ? "done" : "waiting", "aria-current": at === reached && "step" }, say("orderStep")[name]);
  const name = say("order", { number });
  return el(
    "li.panel.order",
    { "data-status": status },
    el("div.heading", {}, el("b", {}, name), el("span.tag", {}, say("orderStatus")[status] ?? status)),
    items.slice(0, MAX_ITEMS).map(item),
    items.length > MAX_ITEMS && el("small", {}, say("moreItems", { count: items.length - MAX_ITEMS })),
    !pick && reached >= 0 && el("ol.stages", {}, STEPS.map(step)),
    !pick && el("dl", {}, fact(parcel.carrier || say("tracking"), parcel.tracking), status !== "delivered" && reached >= 0 && fact(say("promised"), parcel.promised_date && day(parcel.promised_date))),
    el(
      "footer",
      {},
      el("small", {}, [placed && say("placedOn", { day: day(placed) }), total != null && money(total, currency)].filter(Boolean).join(" · ")),
      pick && el("button.secondary", { "aria-label": `${say("pickOrder")}: ${name}`, onclick: () => send(number) }, say("pickOrder")),
    ),
  );
}
