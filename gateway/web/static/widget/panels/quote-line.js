import { el, iconButton, pageLink, picture } from "../dom.js";

const MAX_CHIPS = 10; // more values than this are a drop-down list

/** One line of a quote: its picture and price and, on the newest card, what can be changed. */
export function quoteLine(line, item, { money, pictured, alone, edit }, { say }) {
  const { image, url, options = [], most } = item ?? {};
  const settled = options.length ? options.filter((each) => each.chosen !== null).map(labelOf).join(" / ") : line.variant;
  const fixed = options.filter((each) => each.values.length === 1 && labelOf(each) !== line.title).map(labelOf).join(" / ");
  const choices = options.filter((each) => each.values.length > 1);
  return el(
    "li.item",
    {},
    pictured && picture(image),
    el(
      "div.about",
      {},
      pageLink(".title", url, line.title),
      el("small.summary", {}, `${settled} × ${line.quantity}`),
      edit && el("div.controls", {}, fixed && el("small", {}, fixed), stepper(line, most ?? Infinity, alone, edit, say)),
    ),
    el("div.amount", {}, money(line.unit_price * line.quantity), line.regular_price > line.unit_price && el("s", {}, money(line.regular_price * line.quantity))),
    edit && choices.length > 0 && el("div.controls.options", {}, choices.map((each) => chooser(line, each, alone, edit, say))),
  );
}

/** An option's name or value, in the chat's language. */
export const labelIn = ({ labels }, text) => new Map(Object.entries(labels ?? {})).get(text) ?? text;
const labelOf = (option) => labelIn(option, option.chosen);

function stepper(line, most, alone, edit, say) {
  let { quantity } = line;
  const count = el("output", {}, quantity);
  const allows = (by) => (by < 0 ? quantity > 1 : quantity < most);
  const showLimits = () => {
    fewer.setAttribute("aria-disabled", !allows(-1)); // not `disabled`, which would drop the focus
    more.setAttribute("aria-disabled", !allows(1));
  };
  const step = (by) => () => {
    if (!allows(by)) return;
    count.textContent = quantity += by;
    showLimits();
    edit.quantity(line, quantity);
  };
  const fewer = iconButton(".fewer", "minus", say("fewer"), step(-1));
  const more = iconButton(".more", "plus", say("more"), step(1));
  for (const button of [fewer, more]) button.dataset.key = `${line.product_id} ${button.className}`;
  showLimits();
  return [
    el("div.stepper", { role: "group", "aria-label": say("quantityOf", line) }, fewer, count, more),
    !alone && iconButton(".remove", "bin", say("askToRemove", line), () => edit.remove(line)),
  ];
}

function chooser(line, option, alone, edit, say) {
  const { name, chosen, values, sold_out: soldOut, clashing = [] } = option;
  const [title, ...labels] = [name, ...values].map((text) => labelIn(option, text));
  const label = chosen === null ? say("choose", { option: title.toLowerCase() }) : title;
  const key = `${line.product_id} ${name}`;
  const choose = (at) => values[at] !== chosen && edit.option(line, name, values[at], labels[at], clashing.includes(values[at]));
  const text = (at) => (soldOut.includes(values[at]) ? say("soldOut", { value: labels[at] }) : labels[at]);
  const chips = () =>
    values.map((value, at) =>
      el(
        "button.choice",
        { "aria-pressed": `${value === chosen}`, "aria-label": text(at), "data-key": `${key} ${value}`, "data-clashing": clashing.includes(value), disabled: soldOut.includes(value), onclick: () => choose(at) },
        labels[at],
      ),
    );
  const list = () =>
    el(
      "select",
      { "aria-label": label, "data-key": key, onchange: ({ target }) => choose(Number(target.value)) },
      chosen === null && el("option", { selected: true, disabled: true }, "…"),
      values.map((value, at) => el("option", { value: at, selected: value === chosen, disabled: soldOut.includes(value) }, text(at))),
    );
  const asChips = values.length <= MAX_CHIPS && (alone || chosen === null);
  return el(
    chosen === null ? "div.option.unchosen" : "div.option",
    { role: "group", "aria-label": label },
    el("small", {}, label),
    asChips ? el("div.chips", {}, chips()) : list(),
  );
}
