// Tables, search boxes and paging.
import { h, number, paint, words } from "../kit.js";
import { glyph } from "./icons.js";
import { empty, loading, watch } from "./states.js";

const t = words({
  previous: ["上一页", "Previous"],
  next: ["下一页", "Next"],
  range: ["第 {first}–{last} 条，共 {total} 条", "{first}–{last} of {total}"],
  noMatch: ["没有找到", "Nothing found"],
  noMatchNote: ["换个词试试。", "Try other words."],
});

/** A row's `onclick`: a click on the row is one on its `.opens` link or button, which the keyboard uses. */
export function openRow(event) {
  if (event.target.closest("a, button") || !getSelection().isCollapsed) return;
  event.currentTarget.querySelector(".opens")?.dispatchEvent(new MouseEvent("click", event));
}

/**
 * `columns` are `{label, cell(row), number, obvious}`. On a phone each row becomes a block, where
 * cells that are not `obvious` have their label beside them.
 */
export function table(columns, rows) {
  const kind = (column) => (column.number ? ".number" : "");
  return h("div.table", h("table",
    h("thead", h("tr", columns.map((column) => h(`th${kind(column)}`, { scope: "col" }, column.label)))),
    h("tbody", rows.map((row) => h("tr", { "data-key": row.id, onclick: openRow },
      columns.map((column) => h(`td${kind(column)}`, { "data-label": !column.obvious && column.label }, column.cell(row))))))));
}

/** Calls `changed(text)` once typing pauses. */
export function searchBox(label, changed, value = "") {
  let timer;
  const oninput = ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => changed(target.value.trim()), 250);
  };
  return h("label.search", glyph("search"),
    h("input", { type: "search", maxlength: 200, value, placeholder: label, "aria-label": label, oninput }));
}

export const noMatch = () => empty(t("noMatch"), t("noMatchNote"), { icon: "search" });

/** Previous and Next, or nothing if one page holds it all. `go(offset)` turns the page. */
export function pager({ offset, size, total }, go) {
  const turn = (name, to, disabled) => h("button.small", { type: "button", disabled, onclick: () => go(to) }, t(name));
  const range = { first: number(offset + 1), last: number(Math.min(offset + size, total)), total: number(total) };
  return (total > size || offset > 0) && h("div.pager", { "data-key": "pager" }, h("small", t("range", range)),
    turn("previous", Math.max(0, offset - size), offset === 0), turn("next", offset + size, offset + size >= total));
}

/**
 * A searchable, paged list under `root`. `load({q, offset, limit})` returns `{items, total}`, with
 * `pending` if more may come. `draw(items)` or `none()` shows them, and `tools` go beside the search box.
 * Returns "load now".
 */
export function pagedList(root, signal, { load, draw, none, search, q = "", tools, size = 25, seconds = 10 }) {
  const view = { q, offset: 0, limit: size };
  const body = h("div.stack");
  const change = (changes) => {
    Object.assign(view, changes);
    return refresh();
  };
  root.append(h("div.bar", search && searchBox(search, (q) => change({ q, offset: 0 }), q), tools), body);
  const refresh = watch(body, signal, seconds, async () => {
    const asked = { ...view };
    const { items, total, pending } = await load(asked);
    if (!items.length && asked.offset > 0) return void change({ offset: Math.max(0, Math.ceil(total / size) - 1) * size });
    paint(body, [items, total, asked, pending], () => items.length
      ? [draw(items), pager({ offset: asked.offset, size, total }, (offset) => change({ offset }))]
      : pending ? loading() : asked.q ? noMatch() : none());
  });
  return refresh;
}
