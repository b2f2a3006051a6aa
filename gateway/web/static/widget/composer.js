import { el, icon } from "./dom.js";
import { photoTray } from "./photos.js";

const MAX_TEXT = 2000;
const COMPOSING = 229; // Safari ends the composition first, and marks that Enter only by this code

/** The box that the shopper types in. Enter sends, unless an input method is using it. */
export function composer(tools, send) {
  const { say } = tools;
  const tray = photoTray(tools, fit);
  let submitting = false;
  const box = el("textarea", {
    rows: 1,
    maxlength: MAX_TEXT,
    enterkeyhint: "send",
    placeholder: say("placeholder"),
    "aria-label": say("message"),
    oninput: fit,
    onpaste: ({ clipboardData }) => tray.add([...clipboardData.files]),
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey) return;
      if (!event.isComposing && event.keyCode !== COMPOSING) submit(event);
    },
  });

  function fit() {
    box.style.height = "auto";
    if (box.value) box.style.height = `${box.scrollHeight}px`;
    node.classList.toggle("filled", Boolean(box.value.trim() || tray.size()));
  }

  async function submit(event) {
    event.preventDefault();
    box.focus();
    if (submitting) return;
    submitting = true;
    const photos = tray.size() ? await tray.take() : [];
    submitting = false;
    if (!photos) return; // the text waits, beside the reason
    const text = box.value.trim();
    if (text || photos.length) send({ text, ...(photos.length && { photos }) });
    box.value = "";
    tray.clear();
    fit();
  }

  const button = el("button.send", { "aria-label": say("send") }, icon("send"));
  const node = el("form.composer", { onsubmit: submit }, tray.node, el("div.field", {}, tray.button, box, button));
  return { box, node, tray };
}
