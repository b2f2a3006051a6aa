// A key or a line of code, with a button that copies it.
import { button, h, words } from "../kit.js";

const t = words({ copy: ["复制", "Copy"], copied: ["已复制", "Copied"] });

export function copyable(text) {
  const code = h("code", text);
  const copy = button(t("copy"), async () => {
    getSelection().selectAllChildren(code);
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy")); // plain HTTP has no clipboard
    copy.textContent = t("copied");
  });
  return h("div.copyable", code, copy);
}
