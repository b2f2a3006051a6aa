import { el } from "../dom.js";
import { toChoose } from "./quote.js";

export function quickReplies(texts, { send }, { quote }) {
  const inQuote = quote?.expires_at ? toChoose(quote).flatMap((each) => each.values) : [];
  const buttons = texts
    .filter((text) => !inQuote.includes(text))
    .map((text) => el("button.chip", { onclick: () => send(text) }, text));
  return el("div.chips.quick-replies", {}, buttons);
}
