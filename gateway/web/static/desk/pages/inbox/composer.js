// Where staff write. Risky words get a warning, but the decision is theirs.
import { action, api, button, fill, h, latest, toast, words } from "../../kit.js";
import { check, findings } from "../tools/checker.js";

const t = words({
  reply: ["回复顾客", "Reply to the shopper"],
  hint: ["Enter 发送，Shift+Enter 换行", "Enter sends; Shift+Enter adds a line"],
  send: ["发送", "Send"],
  sendAnyway: ["仍然发送", "Send anyway"],
  suggest: ["建议回复", "Suggest a reply"],
  noSuggestion: ["没有可建议的回复，这条需要您来写。", "There's nothing to suggest: this one needs you."],
  suggested: ["建议里的价格只是试算，顾客不会收到下单按钮。", "A suggested price is a preview: the shopper gets no checkout button."],
});

const drafts = new Map(); // by conversation, so that looking at another loses nothing
const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export function composer(path, onSent) {
  const draft = drafts.get(path) ?? drafts.set(path, { text: "" }).get(path);
  const text = h("textarea", { rows: 2, maxlength: 2000, placeholder: t("reply"), "aria-label": t("reply") }, draft.text);
  const warning = h("div.notice", { role: "status" });
  const submit = h("button.primary", t("send"));
  let held; // risky words take a second press, as their warning may have only just appeared

  function warn(review) {
    fill(warning, findings(review));
    fill(submit, t(held === review.text ? "sendAnyway" : "send"));
  }
  const recheck = latest(() => check(text.value), warn, () => {});
  function changed() {
    draft.text = text.value;
    recheck();
  }

  const send = action(async () => {
    const written = text.value;
    if (!written.trim()) return;
    if (held !== written) {
      const review = await check(written);
      held = review.findings.length ? written : undefined;
      warn(review);
      if (held) return;
    }
    // A retry of the same words keeps its id, so that the shopper reads them once.
    if (draft.sending?.text !== written) draft.sending = { message_id: newId(), text: written };
    await api(`${path}/replies`, "POST", draft.sending);
    draft.sending = held = undefined;
    if (text.value.startsWith(written)) text.value = text.value.slice(written.length);
    changed();
    onSent();
  });

  async function suggest() {
    const suggestion = await api(`${path}/suggestion`, "POST");
    if (!suggestion.text) return toast(t("noSuggestion"));
    text.value = [text.value, suggestion.text].filter(Boolean).join("\n");
    if (/\p{Sc}/u.test(suggestion.text)) toast(t("suggested"));
    changed();
    text.focus();
  }

  text.addEventListener("input", changed);
  text.addEventListener("keydown", (event) => {
    const composing = event.isComposing || event.keyCode === 229; // Safari gives only the code
    if (event.key === "Enter" && !event.shiftKey && !composing) send(event);
  });
  return h("form.composer", { onsubmit: send }, warning, text,
    h("div.bar", button(t("suggest"), suggest), h("small.grow", h("span.hint", t("hint"))), submit));
}
