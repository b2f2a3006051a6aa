import { el } from "../dom.js";
import { labelIn } from "./quote-line.js";

/** The suggested replies, without those that a card beside them already offers. */
export function quickReplies(texts, { send }, { quote_items: items = [], orders = [] }) {
  const choices = items.flatMap((item) => item.options).filter((option) => option.values.length > 1);
  const values = choices.flatMap((option) => option.values.map((value) => labelIn(option, value)));
  const numbers = orders.filter((order) => order.pick).map((order) => order.number);
  const buttons = texts
    .filter((text) => !values.includes(text) && !numbers.some((number) => text.endsWith(number)))
    .map((text) => el("button.chip", { onclick: () => send(text) }, text));
  return buttons.length > 0 && el("div.chips.quick-replies", {}, buttons);
}
