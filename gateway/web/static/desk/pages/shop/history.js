import { api, button, desk, download, h, moment, staffName, tag, toast, words } from "../../kit.js";
import { glyph } from "../../ui/icons.js";
import { empty } from "../../ui/states.js";
import { pagedList } from "../../ui/tables.js";
import { query, SHOP } from "./draft.js";
import { choiceName, label } from "./labels.js";
import { withConsent } from "./saving.js";

const t = words({
  title: ["修改记录", "History"],
  lead: ["一年内在这里做的每次修改：谁改的，改了什么。都可以撤销。", "Every edit made here in the last year: who made it, and what changed. Each can be undone."],
  search: ["搜索名称或修改人", "Search by name or person"],
  download: ["下载整个店铺", "Download the shop"],
  none: ["还没有修改", "No edits yet"],
  noneNote: ["修改商品、优惠、回答或设置之后，会记在这里。", "Edits to products, offers, answers and settings will be listed here."],
  product: ["商品", "Product"],
  offer: ["优惠", "Offer"],
  answer: ["回答", "Answer"],
  settings: ["设置", "Settings"],
  shipping: ["运费", "Shipping"],
  bargaining: ["议价授权", "Bargaining"],
  import: ["导入", "Import"],
  undo: ["撤销", "Undo"],
  undone: ["已撤销", "Undone"],
  undoing: ["撤销操作", "An undo"],
  confirmed: ["确认过风险", "Risk confirmed"],
  wasUndone: ["已撤销，立即生效。", "Undone. It is live."],
  later: ["这一项后来又被改过，不能直接撤销。请先撤销后来的修改，或直接编辑。", "This has changed again since. Undo the later edit first, or edit it directly."],
  more: ["另有 {n} 处", "And {n} more"],
  blank: ["空", "none"],
});

export const title = t("title");
export const icon = "history";
export const group = "manage";
export const lead = t("lead");

const SILENT = new Set(["variants", "default", "after_sales", "must", "trades"]);
const PAGES = { product: "products", offer: "offers", answer: "knowledge" };

function fieldName(path) {
  const steps = path.split(".").filter((step) => !SILENT.has(step) && !step.startsWith("new-"));
  const counted = (at) => ["rows", "exceptions", "quantity"].includes(steps[at - 1]);
  return steps.map((step, at) => (counted(at) ? Number(step) + 1 : label(step))).join(" · ");
}

const shown = (text) => text?.split(", ").map((each) => choiceName(each)).join(", ");

export const differences = (listed) => h("dl.differences", listed.map(({ field, before, after }) => [
  h("dt", fieldName(field)),
  h("dd", before != null && [h("del", shown(before)), " → "], h("ins", shown(after) ?? t("blank"))),
]));

export function show(root, signal) {
  const undo = (edit) => async () => {
    await withConsent((consent) => api(`${SHOP}/edits/${edit.id}/undo`, "POST", consent)).catch((error) => {
      throw error.kind === "edit-conflict" ? new Error(t("later")) : error;
    });
    toast(t("wasUndone"));
    await refresh();
  };
  const entry = (edit) => {
    const { subject, verb, name } = edit;
    const page = verb !== "removed" && PAGES[subject] && `#${PAGES[subject]}/${encodeURIComponent(edit.subject_id)}`;
    const detailed = verb === "changed" ? !(subject === "import" && edit.undoes) : verb === "added" && subject !== "product";
    const unlisted = edit.count - edit.differences.length;
    return h("article", { "data-key": edit.id },
      h("div.stack.grow",
        h("div.bar", h("strong", t(subject), name && " · ", page ? h("a", { href: page }, name) : name),
          verb !== "changed" && tag(label(verb), verb === "added" ? "good" : "alert"),
          edit.undoes && tag(t("undoing"), "info"), edit.confirmed && tag(t("confirmed"), "warn")),
        detailed && [differences(edit.differences), unlisted > 0 && h("small", t("more", { n: unlisted }))],
        h("small", `${staffName(edit.by)} · ${moment(edit.at)}`)),
      edit.undone ? tag(t("undone")) : button([glyph("undo"), t("undo")], undo(edit), ".small"));
  };
  const refresh = pagedList(root, signal, {
    load: (view) => api(`${SHOP}/edits?${query(view)}`),
    search: t("search"),
    tools: desk.merchant && button([glyph("download"), t("download")], () => download(`${SHOP}/folder`, "shop.zip")),
    draw: (edits) => h("div.card.entries", edits.map(entry)),
    none: () => empty(t("none"), t("noneNote"), { icon }),
  });
}
