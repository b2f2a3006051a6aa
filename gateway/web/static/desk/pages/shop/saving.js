// Saving a draft: confirming risky prices, and meeting a colleague's change to the same field.
import { api, button, fill, h, newId, toast, words } from "../../kit.js";
import { ask, confirmed } from "../../ui/dialogs.js";
import { form } from "../../ui/forms.js";
import { Draft, query, setAt, SHOP } from "./draft.js";
import { choiceName } from "./labels.js";
import { risks } from "./describe.js";

const t = words({
  sure: ["确定要这样改吗？", "Is this what you mean?"],
  goAhead: ["确认并保存", "Confirm and save"],
  notSaved: ["还没有保存。", "Nothing was saved."],
  clash: ["在您编辑期间，这一项已被改成“{theirs}”。再保存一次，就会换成您的。", "While you were editing, this became “{theirs}”. Save again to replace it with yours."],
  gone: ["在您编辑期间，这一项已被删除或清空。再保存一次，就会换成您的。", "While you were editing, this was removed. Save again to put yours in its place."],
  moved: ["这一项刚被改过。请先看看最新的内容，或再删除一次。", "This has just been changed. Look at it again, or remove it once more."],
  saved: ["已保存，立即生效。", "Saved. It is live."],
  same: ["没有改动。", "Nothing had changed."],
  removing: ["删除「{name}」？", "Remove “{name}”?"],
  undoable: ["之后可以在“修改记录”里撤销。", "You can undo this in History."],
  remove: ["删除", "Remove"],
  removed: ["已删除。", "Removed."],
  unsaved: ["有未保存的修改", "Unsaved changes"],
  discard: ["放弃修改", "Discard"],
});

/** Calls `send(consent)`, and again with the merchant's consent if the server asks for it. */
export async function withConsent(send, consent = {}) {
  try {
    return await send(consent);
  } catch (error) {
    if (error.kind !== "needs-confirmation") throw error;
    const { shown, answers } = risks(error.problem.held);
    if (!(await ask({ title: t("sure"), label: t("goAhead") }, h("div.stack.scrolling", { tabindex: 0 }, shown)))) throw new Error(t("notSaved"));
    return withConsent(send, { confirm: error.problem.held.id, same_as: answers() });
  }
}

const inWords = (value) => (typeof value === "string" ? choiceName(value) : Object.values(value).map(inWords).join(" · "));
const unsaved = new Map(); // drafts of pages that were left

addEventListener("beforeunload", (event) => [...unsaved.values()].some((each) => each.changed) && event.preventDefault());

/** A draft of one thing in the shop. `seen` is what it was filled with, or null for a new one. */
export class Edit extends Draft {
  constructor(subject, id, seen, { start = {}, names } = {}) {
    super(structuredClone(seen ?? start), names);
    Object.assign(this, { subject, id, seen: structuredClone(seen), key: newId(), began: JSON.stringify(this.value) });
  }

  static async load(subject, id, options) {
    return new Edit(subject, id, await api(`${SHOP}/form?${query({ subject, id })}`), options);
  }

  /** The draft that was left unsaved at this address, if there is one. */
  static left = () => (unsaved.get(location.hash)?.changed ? unsaved.get(location.hash) : undefined);

  get changed() {
    return JSON.stringify(this.value) !== this.began;
  }

  async save(value = this.value) {
    const { subject, id, key } = this;
    const seen = value ? this.seen : this.seenSince ?? this.seen;
    try {
      const { edit } = await withConsent((consent) => api(`${SHOP}/edits`, "POST", { subject, id, seen, value, key, ...consent }));
      this.began = JSON.stringify(this.value);
      toast(t(!value ? "removed" : edit ? "saved" : "same"));
    } catch (error) {
      if (error.kind !== "edit-conflict") throw error;
      if (value) throw Object.assign(error, { errors: error.problem.clashes.map(this.#meet) });
      this.seenSince = error.problem.clashes[0].theirs;
      throw new Error(t("moved"));
    }
  }

  /** Takes the other's value as seen, so that saving again replaces it. */
  #meet = ({ path, theirs }) => {
    if (path.length) setAt((this.seen ??= {}), path, theirs);
    else this.seen = theirs;
    return { field: path.join("."), message: theirs == null ? t("gone") : t("clash", { theirs: inWords(theirs).slice(0, 500) }) };
  };

  /** A button that asks, removes the thing, and calls `then`. */
  remover = (name, then) => this.seen && button(t("remove"), async () => {
    if (!(await confirmed(t("removing", { name }), t("undoable"), t("remove")))) return;
    await this.save(null);
    await then();
  }, ".quiet.danger");

  /** A form for a whole page, whose changes outlast a visit to another. `done(saved)` draws it afresh. */
  page({ done, extra, submit = () => this.save() }, ...children) {
    const [address, status] = [location.hash, h("span.bar.grow")];
    const finish = (saved) => {
      unsaved.delete(address);
      return location.hash === address && done(saved);
    };
    const mark = () => fill(status, this.changed && [button(t("discard"), () => finish(false)), h("small", t("unsaved"))]);
    const element = form({ submit: () => submit().then(() => finish(true)), extra: [status, extra] }, children);
    element.classList.add("editor");
    element.addEventListener("input", mark);
    unsaved.set(address, this);
    mark();
    return element;
  }
}

/** Fills `root` with what `draw(again)` resolves to. If `again()` redraws it, the keyboard stays in it. */
export async function drawn(root, draw) {
  const again = async () => {
    const focused = root.contains(document.activeElement);
    fill(root, await draw(again));
    if (focused) root.querySelector(".editor > .bar > .primary")?.focus({ preventScroll: true });
  };
  await again();
}
