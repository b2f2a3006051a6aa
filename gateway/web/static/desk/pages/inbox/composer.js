// Where staff write replies and notes. Risky words get a warning, but the decision is theirs.
import { action, api, button, fill, h, latest, newId, toast, words } from "../../kit.js";
import { check, findings } from "../tools/checker.js";
import { chooseReply, savedRepliesName } from "./saved-replies.js";

const t = words({
  reply: ["回复", "Reply"],
  note: ["内部备注", "Private note"],
  "write.reply": ["回复顾客", "Reply to the shopper"],
  "write.note": ["写备注，只有同事能看到", "Write a note that only staff see"],
  hint: ["Enter 发送 · Shift+Enter 换行 · / 常用回复", "Enter sends · / for saved replies"],
  "send.reply": ["发送", "Send"],
  "send.note": ["添加备注", "Add note"],
  sendAnyway: ["仍然发送", "Send anyway"],
  suggest: ["建议回复", "Suggest a reply"],
  noSuggestion: ["没有可建议的回复，这条需要您来写。", "There's nothing to suggest: this one needs you."],
  suggested: ["建议里的价格只是试算，顾客不会收到下单按钮。", "A suggested price is a preview: the shopper gets no checkout button."],
});

// By conversation, so that looking at another loses nothing. A note's text never becomes a reply's.
const drafts = new Map();

/** `step` sends a reply, and resolves to whether it went. */
export function composer(id, step, onNoted) {
  const draft = drafts.get(id) ?? drafts.set(id, { mode: "reply", reply: "", note: "" }).get(id);
  const text = h("textarea", { rows: 2, maxlength: 2000 });
  const warning = h("div.notice", { role: "status" });
  const submit = h("button.primary");
  let held; // risky words take a second press, as their warning may have only just appeared

  function warn(review) {
    if (draft.mode !== "reply") return;
    fill(warning, findings(review));
    fill(submit, t(held === review.text ? "sendAnyway" : "send.reply"));
  }
  const recheck = latest(() => check(draft.reply), warn, () => {});
  function changed() {
    draft[draft.mode] = text.value;
    if (draft.mode === "reply") recheck();
  }

  async function cleared(written) {
    if (held === written) return true;
    const review = await check(written);
    held = review.findings.length ? written : undefined;
    warn(review);
    return !held;
  }

  const send = action(async () => {
    const [mode, written] = [draft.mode, text.value];
    if (!written.trim() || (mode === "reply" && !(await cleared(written)))) return;
    // A retry of the same words keeps its id, so that they are stored once.
    if (draft.sending?.text !== written) draft.sending = { message_id: newId(), text: written };
    if (mode === "note") await api(`/v1/console/conversations/${id}/notes/${draft.sending.message_id}`, "PUT", { text: written }).then(onNoted);
    else if (!(await step({ do: "reply", message: draft.sending }))) return;
    draft.sending = held = undefined;
    if (draft[mode].startsWith(written)) draft[mode] = draft[mode].slice(written.length);
    text.value = draft[draft.mode];
    changed();
  });

  function insert(more) {
    text.value = [text.value, more].filter(Boolean).join("\n");
    changed();
    text.focus();
  }

  async function suggest() {
    const suggestion = await api(`/v1/desk/conversations/${id}/suggestion`, "POST");
    if (!suggestion.text) return toast(t("noSuggestion"));
    if (/\p{Sc}/u.test(suggestion.text)) toast(t("suggested"));
    insert(suggestion.text);
  }

  const pick = action(() => chooseReply(insert, text.value));
  text.addEventListener("input", changed);
  text.addEventListener("keydown", (event) => {
    if (event.isComposing || event.keyCode === 229) return; // Safari gives only the code
    if (event.key === "Enter" && !event.shiftKey) send(event);
    if (event.key === "/" && !text.value) pick(event);
  });

  const modes = ["reply", "note"].map((mode) =>
    h("button.quiet", { type: "button", value: mode, onclick: () => switchTo(mode).focus() }, t(mode)));
  const tools = [button(t("suggest"), suggest), h("button", { type: "button", onclick: pick }, savedRepliesName)];
  const element = h("form.composer", { onsubmit: send }, h("div.views", modes, h("small.hint", t("hint"))), warning, text,
    h("div.bar", tools, h("span.grow"), submit));

  function switchTo(mode) {
    draft.mode = mode;
    element.classList.toggle("noting", mode === "note");
    modes.forEach((each) => (each.ariaPressed = each.value === mode));
    tools.forEach((each) => (each.hidden = mode === "note"));
    text.value = draft[mode];
    text.placeholder = text.ariaLabel = t(`write.${mode}`);
    fill(warning);
    fill(submit, t(`send.${mode}`));
    if (text.value) changed();
    return text;
  }
  switchTo(draft.mode);
  return element;
}
