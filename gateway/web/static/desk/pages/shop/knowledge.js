import { api, button, fill, h, latest, tag, words } from "../../kit.js";
import { ask } from "../../ui/dialogs.js";
import { select } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { empty } from "../../ui/states.js";
import { openRow, pagedList } from "../../ui/tables.js";
import { check, findings } from "../tools/checker.js";
import { query, randomId, SHOP } from "./draft.js";
import { goods } from "./describe.js";
import { Edit } from "./saving.js";

const t = words({
  title: ["知识库", "Knowledge"],
  lead: ["顾客问到这些问题时，AI 客服照这里的内容回答。", "The answers and policies that the assistant gives when shoppers ask."],
  search: ["搜索问题或回答", "Search questions and answers"],
  show: ["筛选", "Show"],
  all: ["全部", "Everything"],
  faq: ["问答", "Answers"],
  policy: ["政策", "Policies"],
  isPolicy: ["政策", "Policy"],
  addAnswer: ["添加回答", "Add answer"],
  addPolicy: ["添加政策", "Add policy"],
  editAnswer: ["编辑回答", "Edit answer"],
  editPolicy: ["编辑政策", "Edit policy"],
  edit: ["编辑", "Edit"],
  store: ["来自网店", "From your store"],
  none: ["还没有内容", "Nothing here yet"],
  noneNote: ["先写下顾客最常问的：多久发货、怎么退货、能不能开发票。", "Start with what shoppers ask most: when it ships, how to return it, how to pay."],
  questions: ["顾客会怎么问", "How shoppers ask"],
  questionsHint: ["每行一种问法。", "One wording a line."],
  heading: ["标题", "Heading"],
  headingHint: ["写成顾客会问的样子，例如“退货运费谁出”。", "Word it as a shopper would ask, such as “Who pays for returns?”"],
  text: ["内容", "Text"],
  answerHint: ["不要写商品价格：价格只从报价里来。", "Leave out the prices of goods: those come only from quotes."],
  limit: ["只适用于", "Only for"],
  limitHint: ["不选就是全店商品。", "With none chosen, it holds for every product."],
});

export const title = t("title");
export const icon = "book";
export const group = "shop";
export const lead = t("lead");

/** Opens the form of an answer or a policy. Resolves to whether it was saved or removed. */
export async function editAnswer(edit) {
  const policy = edit.value.policy === "yes";
  const warning = h("div.notice", { role: "status" });
  const oninput = latest(() => check(answer.querySelector("textarea").value.slice(0, 20_000)), (review) => fill(warning, findings(review)));
  const autofocus = Boolean(edit.value.questions);
  const answer = edit.prose("answer", { label: policy ? t("text") : undefined, hint: t("answerHint"), rows: policy ? 9 : 4, required: true, autofocus, oninput });
  const questions = edit.lines("questions", { label: t(policy ? "heading" : "questions"), hint: t(policy ? "headingHint" : "questionsHint"), rows: policy ? 2 : 3, required: true });
  let removed = false;
  const extra = [h("span.grow"), edit.remover(edit.value.questions?.[0], () => (removed = true) && answer.closest("dialog").close())];
  const saved = ask({ title: t(`${edit.seen ? "edit" : "add"}${policy ? "Policy" : "Answer"}`), wide: true, extra, submit: () => edit.save() },
    questions, answer, warning, edit.goods("", { label: t("limit"), hint: t("limitHint"), kinds: ["products", "categories"] }));
  if (autofocus) answer.querySelector("textarea").focus();
  oninput();
  return (await saved) || removed;
}

/** `id` is that of an answer to open, or else words to search for. */
export async function show(root, signal, id) {
  const wanted = id && (await Edit.load("answer", decodeURIComponent(id)));
  const open = (edit) => void editAnswer(edit).then(refresh);
  const adding = (key, start, kind) => button([glyph("plus"), t(key)], () => open(new Edit("answer", `desk-${randomId()}${randomId()}`, null, { start })), kind);
  const only = select("only", ["", "faq", "policy"].map((each) => [each, t(each || "all")]), "", { "aria-label": t("show"), onchange: () => refresh() });
  const entry = ({ id, form, names }) => h("article", { "data-key": id, onclick: openRow },
    h("div.stack.grow",
      h("div.bar", h("strong", form.questions?.[0]), form.policy && tag(t("isPolicy")), (form.products || form.categories) && h("span.tag.info.long", goods(form, names))),
      h("p.clamped", form.answer)),
    id ? button(t("edit"), async () => open(await Edit.load("answer", id, { names, start: form })), ".small.opens") : tag(t("store")));
  const refresh = pagedList(root, signal, {
    load: (view) => api(`${SHOP}/answers?${query({ ...view, only: only.value })}`),
    search: t("search"),
    q: wanted && !wanted.seen ? wanted.id.slice(0, 200) : "",
    tools: [only, adding("addPolicy", { policy: "yes" }), adding("addAnswer", {}, ".primary")],
    draw: (items) => h("div.card.entries", items.map(entry)),
    none: () => empty(t("none"), t("noneNote"), { icon }),
  });
  if (wanted?.seen && !signal.aborted) open(wanted);
}
