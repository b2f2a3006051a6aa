import { el } from "../dom.js";

export function quickReplies(texts, { send }) {
  const buttons = texts.map((text) => el("button.chip", { onclick: () => send(text) }, text));
  return el("div.chips.quick-replies", {}, buttons);
}
