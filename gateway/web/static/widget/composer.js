import { el, icon } from "./dom.js";

const MAX_TEXT = 2000;
const COMPOSING = 229; // Safari ends the composition first, and marks that Enter only by this code

/** The box that the shopper types in. Enter sends, unless an input method is using it. */
export function composer({ say, send }) {
  const box = el("textarea", {
    rows: 1,
    maxlength: MAX_TEXT,
    enterkeyhint: "send",
    placeholder: say("placeholder"),
    "aria-label": say("message"),
    oninput: fit,
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey) return;
      if (!event.isComposing && event.keyCode !== COMPOSING) submit(event);
    },
  });

  function fit() {
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }

  function submit(event) {
    event.preventDefault();
    if (box.value.trim()) send(box.value.trim());
    box.value = "";
    box.focus();
    fit();
  }

  const button = el("button.send", { "aria-label": say("send") }, icon("send"));
  return { box, node: el("form.composer", { onsubmit: submit }, box, button) };
}
