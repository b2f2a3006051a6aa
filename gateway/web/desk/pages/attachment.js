import { action, h, words } from "../kit.js";

const t = words({ download: ["下载附件", "Download"] });

/** A button that saves a customer's file. A link could not carry the key. */
export function attachment(path, name) {
  const onclick = action(async () => {
    const headers = { Authorization: `Bearer ${sessionStorage.getItem("desk.key")}` };
    const response = await fetch(path, { headers });
    if (!response.ok) throw new Error((await response.json()).detail);
    const href = URL.createObjectURL(await response.blob());
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  return h("button", { type: "button", onclick }, t("download"));
}
