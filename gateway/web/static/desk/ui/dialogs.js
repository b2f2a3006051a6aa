// Modal dialogs. Escape closes one, and the keyboard goes back to where it was.
import { h, words } from "../kit.js";
import { form } from "./forms.js";
import { glyph } from "./icons.js";

const t = words({ close: ["关闭", "Close dialog"] });

/** Opens a dialog and returns its element, which has `close()`. Leaving the page closes it too. */
export function dialog({ title, wide }, ...children) {
  const close = () => element.close();
  const element = h(wide ? "dialog.wide" : "dialog", { "aria-label": title },
    h("header", h("h2", title), h("button.quiet", { type: "button", "aria-label": t("close"), onclick: close }, glyph("close"))),
    h("div.stack", children));
  addEventListener("hashchange", close);
  element.addEventListener("close", () => {
    removeEventListener("hashchange", close);
    element.remove();
  });
  document.body.append(element);
  element.showModal();
  element.querySelector("[autofocus], :is(input, select, textarea):enabled")?.focus();
  return element;
}

/**
 * A form in a dialog, which stays open while `submit(values)` throws. Resolves to what `submit`
 * returned (true, if nothing), or to undefined if the dialog was dismissed.
 */
export function ask({ title, wide, label, extra, submit = (values) => values }, ...children) {
  let result;
  const close = () => element.close();
  const done = async (...given) => {
    result = (await submit(...given)) ?? true;
    close();
  };
  const element = dialog({ title, wide }, form({ label, extra, submit: done, cancel: close }, children));
  return new Promise((resolve) => element.addEventListener("close", () => resolve(result)));
}

/** Resolves to whether the button called `label` was pressed. */
export const confirmed = async (title, text, label) => Boolean(await ask({ title, label }, text && h("p", text)));
