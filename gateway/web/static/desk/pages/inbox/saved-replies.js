// Replies that the team keeps: choosing one, and editing them.
import { api, button, fill, h, newId, words } from "../../kit.js";
import { ask, confirmed, dialog } from "../../ui/dialogs.js";
import { field, input, textarea } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { empty } from "../../ui/states.js";
import { noMatch } from "../../ui/tables.js";

const t = words({
  saved: ["常用回复", "Saved replies"],
  search: ["搜索常用回复", "Search replies"],
  none: ["还没有常用回复", "No saved replies yet"],
  noneNote: ["把经常要说的话存下来，全店客服都能用。", "Keep what you often say, for the whole team to use."],
  add: ["新建回复", "New reply"],
  edit: ["编辑“{title}”", "Edit “{title}”"],
  remove: ["删除", "Delete"],
  sure: ["删除“{title}”？", "Delete “{title}”?"],
  name: ["名称", "Name"],
  text: ["内容", "Text"],
  changed: ["同事刚把它改成了：“{text}”。再次保存会用您的版本替换。", "A colleague has just changed it to: “{text}”. Save again to replace that with yours."],
  full: ["常用回复已满，请先删除一些。", "No more replies fit. Delete some first."],
});

const BASE = "/v1/console/saved-replies";

export const savedRepliesName = t("saved");

function edit({ id, title, text, revision }) {
  const submit = (typed) => api(`${BASE}/${id}`, "PUT", { ...typed, revision }).catch(async (error) => {
    if (error.kind !== "saved-reply-changed") throw error.status === 409 ? new Error(t("full")) : error;
    const theirs = (await api(BASE))[id];
    revision = theirs.revision;
    throw new Error(t("changed", theirs));
  });
  const remove = async ({ currentTarget }) => {
    if (!(await confirmed(t("sure", { title }), "", t("remove")))) return;
    await api(`${BASE}/${id}`, "DELETE");
    currentTarget.closest("dialog").close();
  };
  const extra = revision > 0 && [h("span.grow"), button(t("remove"), remove, ".quiet.danger")];
  return ask({ title: revision ? t("edit", { title }) : t("add"), submit, extra },
    field(t("name"), input("title", title, { required: true, maxlength: 60 })),
    field(t("text"), textarea("text", text, { required: true, maxlength: 2000, rows: 5 })));
}

/** Calls `insert` with the text that is chosen. A new reply begins as `draft`. */
export async function chooseReply(insert, draft) {
  let replies;
  const found = h("div.replies");
  const matching = () => replies.filter(({ title, text }) =>
    search.value.toLowerCase().split(/\s+/).every((word) => `${title} ${text}`.toLowerCase().includes(word)));
  const choose = ({ text }) => {
    element.close();
    insert(text);
  };
  const row = (reply) => {
    const pencil = button(glyph("edit"), () => edit(reply).then(load), ".quiet");
    pencil.ariaLabel = t("edit", reply);
    return h("div", button([h("strong", reply.title), h("small", reply.text)], () => choose(reply), ".quiet"), pencil);
  };
  const draw = () => fill(found, !replies.length ? empty(t("none"), t("noneNote"), { icon: "quote" })
    : matching().length ? matching().map(row) : noMatch());
  async function load() {
    replies = Object.entries(await api(BASE)).map(([id, reply]) => ({ id, ...reply }));
    replies.sort((a, b) => a.title.localeCompare(b.title));
    draw();
  }
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing || !matching().length) return;
    event.preventDefault();
    choose(matching()[0]);
  };
  const search = h("input.grow", { type: "search", placeholder: t("search"), "aria-label": t("search"), oninput: draw, onkeydown });
  await load();
  const add = button(t("add"), () => edit({ id: newId(), title: "", text: draft, revision: 0 }).then(load));
  const element = dialog({ title: t("saved") }, h("div.bar", search, add), found);
}
