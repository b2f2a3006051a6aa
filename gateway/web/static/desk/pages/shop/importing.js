// Importing a sheet into the running shop, after a preview of what it would change.
import { fill, h, newId, number, request, tag, toast, words } from "../../kit.js";
import { ask } from "../../ui/dialogs.js";
import { checkbox, field } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { loading } from "../../ui/states.js";
import { folded, query, SHOP } from "./draft.js";
import { differences } from "./history.js";
import { label } from "./labels.js";
import { withConsent } from "./saving.js";

const t = words({
  title: ["导入商品表格", "Import products"],
  choose: ["选择文件，或拖到这里", "Choose a file, or drop it here"],
  kinds: ["Shopify、WooCommerce 的导出文件，或有商品名称和价格两列的表格（CSV、TSV、xlsx）", "A Shopify or WooCommerce export, or any sheet with a title and a price column (CSV, TSV or xlsx)"],
  rule: ["只有表格里改过的值才会生效，所以您在这里做的其他修改和卖出的库存都不受影响。", "Only the values that have changed in the sheet apply, so your other edits and sold stock stay as they are."],
  apply: ["应用这些改动", "Apply these changes"],
  first: ["请先选择一个可以读取的文件。", "Choose a file that can be read first."],
  refused: ["这个文件不能用，请改正后重新选择：", "This file can't be used. Correct it, and choose it again:"],
  same: ["这个表格不会带来任何改动。", "This sheet would change nothing."],
  missing: ["同时删除表格里没有的商品（{n} 个）", "Also remove the products that the sheet lacks ({n})"],
  warnings: ["提醒（{n} 条）", "Warnings ({n})"],
  firstOnly: ["只列出了前 {n} 个。", "Only the first {n} are listed."],
  moved: ["商品刚被改过，预览已更新。请看过之后再应用。", "The products have just changed, and so has the preview. Look at it, and apply it again."],
  done: ["已导入。", "Imported."],
});

export const TONES = { added: "good", changed: "info", removed: "alert" };

/** A drop zone that calls `chosen(file)`, even for the same file again. */
export function filePicker(chosen) {
  const name = h("strong", t("choose"));
  const onchange = ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    fill(name, file.name);
    target.value = "";
    chosen(file);
  };
  return h("label.drop", glyph("upload"), name, h("small", t("kinds")), h("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx", onchange }));
}

export const refusal = (error) => h("div.notice.alert.stack", { role: "alert" },
  error.errors?.length ? [h("strong", t("refused")), error.errors.map((each) => h("p", each.message))] : error.message);

export const warningList = (warnings) => warnings.length > 0 &&
  folded(t("warnings", { n: warnings.length }), warnings.length < 4, h("div.notice.stack", warnings.map((each) => h("p", each))));

/** Resolves to whether a sheet was imported. */
export function importSheet() {
  const [result, key] = [h("div.stack", { role: "status" }), newId()];
  const removing = checkbox("remove_missing", false, { onchange: () => look().then(() => removing.focus()) });
  let [file, preview, asked] = [];
  const send = async (more) => {
    const settings = query({ name: file.name.slice(-255), remove_missing: removing.checked, ...more });
    return (await request(`${SHOP}/catalog?${settings}`, { method: "POST", body: file })).json();
  };
  const draw = ({ counts, missing, changes }, warnings) => [
    changes.length ? h("div.bar", Object.entries(counts).map(([verb, n]) => tag(`${label(verb)} ${number(n)}`, TONES[verb]))) : h("p.notice.info", t("same")),
    missing > 0 && field(t("missing", { n: number(missing) }), removing),
    warningList(warnings),
    changes.length > 0 && h("div.card.entries.scrolling", { tabindex: 0 }, changes.map((each) =>
      h("div", h("div.stack.grow", h("strong", each.title), differences(each.differences)), tag(label(each.verb), TONES[each.verb])))),
    Object.values(counts).reduce((sum, n) => sum + n, 0) > changes.length && h("small", t("firstOnly", { n: changes.length })),
  ];
  async function look() {
    const mine = (asked = {});
    preview = undefined;
    fill(result, loading());
    const outcome = await send().catch((error) => ({ error }));
    if (asked !== mine) return;
    preview = outcome.preview;
    fill(result, preview ? draw(preview, outcome.warnings) : refusal(outcome.error));
  }
  async function submit() {
    if (!preview) throw new Error(t("first"));
    await withConsent(({ confirm = "" }) => send({ apply: preview.id, key, confirm })).catch(async (error) => {
      if (error.kind !== "edit-conflict") throw error;
      await look();
      throw new Error(t("moved"));
    });
    toast(t("done"));
  }
  return ask({ title: t("title"), wide: true, label: t("apply"), submit },
    filePicker((chosen) => look((file = chosen))), h("small", t("rule")), result);
}
