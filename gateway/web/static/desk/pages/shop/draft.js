// A form's values, written as in the shop's files, and the controls that change them.
import { api, button, fill, h, latest, styles, words } from "../../kit.js";
import { checkbox, field, input, select, textarea } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";
import { choiceName, label } from "./labels.js";

await styles(import.meta.url);

const t = words({
  remove: ["移除 {name}", "Remove {name}"],
  removeRow: ["删除这一行", "Remove this row"],
  find: ["搜索商品或分类", "Search products or categories"],
  notFound: ["没有找到。", "Nothing found."],
  categories: ["分类", "Category"],
  tags: ["标签", "Tag"],
  unpicked: ["请从列表里选一项，或清空这里。", "Pick one from the list, or clear this."],
  pairs: ["请写成“名称: 内容”。", "Write each as name: value."],
});

export const SHOP = "/v1/console/shop";
export const query = (values) => new URLSearchParams(values).toString();
export const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");
export const valueAt = (tree, path) => path.reduce((within, step) => within?.[step], tree);

export function setAt(tree, path, value) {
  const parent = path.slice(0, -1).reduce((within, step) => (within[step] ??= {}), tree);
  if (value == null || value.length === 0) delete parent[path.at(-1)];
  else parent[path.at(-1)] = value;
}

const parts = (text, separators) => text.split(separators).map((each) => each.trim()).filter(Boolean);

/** Each control takes a path, as an array or with dots, and writes only when it is used. */
export class Draft {
  constructor(value, names = {}) {
    this.value = value;
    this.names = new Map(Object.entries(names)); // of products, by id
  }

  get = (path) => valueAt(this.value, steps(path));

  /** `read(control)` gives the value. Options beyond `label` and `hint` are the control's attributes. */
  #bound(path, make, read, { label: text, hint, ...attributes } = {}) {
    const at = steps(path);
    const control = make(at.join("."), this.get(at), attributes);
    control.addEventListener("input", () => setAt(this.value, at, read(control)));
    return field(text ?? label(at.at(-1)), control, hint);
  }

  text = (path, options) => this.#bound(path, input, ({ value }) => value.trim(), options);
  figure = (path, options) => this.text(path, { inputmode: "decimal", ...options });
  prose = (path, options) => this.#bound(path, textarea, ({ value }) => value.trim(), options);

  flag = (path, { on = false, ...options } = {}) => this.#bound(path,
    (name, value, more) => checkbox(name, value ? value === "yes" : on, more), ({ checked }) => (checked ? "yes" : on ? "no" : this.get(path) && "no"), options);

  /** `choices` are values, or `[value, label]`. */
  choice = (path, choices, options) => this.#bound(path, (name, value, more) => {
    const listed = choices.map((each) => (Array.isArray(each) ? each : [each, choiceName(each)]));
    return select(name, value && !listed.some(([each]) => each === value) ? [[value, value], ...listed] : listed, value, more);
  }, ({ value }) => value, options);

  list = (path, options) => this.#bound(path,
    (name, value, more) => input(name, value?.join(", "), more), ({ value }) => parts(value, /[,，、]/), options);

  lines = (path, options) => this.#bound(path,
    (name, value, more) => textarea(name, value?.join("\n"), more), ({ value }) => parts(value, "\n"), options);

  /** A mapping, as `name: value` on lines of their own, or on one line with `inline`. */
  pairs(path, { inline, ...options } = {}) {
    const written = (value) => Object.entries(value ?? {}).map((pair) => pair.join(": ").replaceAll("\n", " "));
    const earlier = this.get(path) ?? {};
    const untouched = new Map(written(earlier).map((line, at) => [line.trim(), Object.entries(earlier)[at]]));
    const make = (name, value, more) => (inline ? input : textarea)(name, written(value).join(inline ? "; " : "\n"), more);
    return this.#bound(path, make, (control) => {
      const found = parts(control.value, inline ? /[;；]/ : "\n")
        .map((line) => untouched.get(line) ?? line.match(/^(.+?)\s*[:：]\s*(.+)$/)?.slice(1));
      control.setCustomValidity(found.every(Boolean) ? "" : t("pairs"));
      return Object.fromEntries(found.filter(Boolean));
    }, options);
  }

  /** A date and time in the shop's zone. */
  when = (path, options) => this.#bound(path,
    (name, value, more) => input(name, value?.slice(0, 16).replace(" ", "T"), { type: "datetime-local", ...more }),
    ({ value }) => value.replace("T", " "), options);

  /** Tick boxes for a list of fixed choices. */
  ticks(path, choices, { label: text, hint } = {}) {
    const at = steps(path);
    const boxes = choices.map((each) => checkbox(at.join("."), this.get(at)?.includes(each), { value: each }));
    const oninput = () => setAt(this.value, at, boxes.filter((box) => box.checked).map((box) => box.value));
    return h("fieldset.field", { oninput }, h("legend", text ?? label(at.at(-1))),
      h("div.ticks", boxes.map((box) => h("label", box, choiceName(box.value)))), hint && h("small", hint), h("p.wrong"));
  }

  /** A list of mappings. `draw(path)` gives a row's controls, and `fresh()` a new row. */
  rows(path, { draw, fresh, add }) {
    const [at, body] = [steps(path), h("div.stack")];
    const change = (rows) => {
      setAt(this.value, at, rows);
      redraw();
      element.dispatchEvent(new Event("input", { bubbles: true }));
      (body.lastChild?.querySelector("input") ?? adding).focus();
    };
    const redraw = () => fill(body, (this.get(at) ?? []).map((_, index) => h("div.item.removable",
      h("div.stack.grow", draw([...at, index])),
      removal(t("removeRow"), () => change(this.get(at).toSpliced(index, 1))))));
    const adding = button([glyph("plus"), add], () => change([...(this.get(at) ?? []), fresh()]), ".small");
    const element = h("div.stack", body, h("div", adding));
    redraw();
    return element;
  }

  /** Picks products, categories and tags, which are kept under `path`. */
  goods(path, { label: text, hint, kinds = ["products", "categories", "tags"] }) {
    const [at, chosen, found] = [steps(path), h("div.bar"), h("div.found", { role: "status" })];
    const held = (kind) => this.get([...at, kind]) ?? [];
    const caption = (kind, id) => (kind === "products" ? this.names.get(id) ?? id : `${t(kind)}: ${id}`);
    const change = (kind, ids) => {
      setAt(this.value, [...at, kind], ids);
      search.value = "";
      redraw();
      search.focus();
      search.dispatchEvent(new Event("input", { bubbles: true }));
    };
    const redraw = () => fill(chosen, kinds.map((kind) => held(kind).map((id) => h("span.chip", caption(kind, id),
      removal(t("remove", { name: caption(kind, id) }), () => change(kind, held(kind).filter((each) => each !== id)))))));
    const look = (q) => q && Promise.all(kinds.map((of) => api(`${SHOP}/choices?${query({ of, q })}`)));
    const offer = (kind) => ({ id, name }) => button(kind === "products" ? [name, h("small", id)] : caption(kind, id), () => {
      if (kind === "products") this.names.set(id, name);
      change(kind, [...new Set([...held(kind), id])]);
    }, ".quiet");
    const suggest = latest(() => look(search.value.trim()), (lists) =>
      fill(found, lists && (lists.flat().length ? lists.map((list, index) => list.map(offer(kinds[index]))).reverse() : h("small", t("notFound")))));
    const search = input([...at, "products"].join("."), "", {
      placeholder: t("find"),
      oninput: () => {
        search.setCustomValidity(search.value.trim() && t("unpicked"));
        fill(found);
        suggest();
      },
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.isComposing) return;
        event.preventDefault();
        found.querySelector("button")?.click();
      },
    });
    const unnamed = held("products").filter((id) => !this.names.has(id)).slice(0, 50);
    if (unnamed.length) {
      api(`${SHOP}/names?${query(unnamed.map((id) => ["ids", id]))}`).then((names) => {
        Object.entries(names).forEach((pair) => this.names.set(...pair));
        redraw();
      }, () => {}); // their ids stay on show
    }
    redraw();
    const element = field(text, search, hint);
    element.firstChild.after(found, chosen);
    return element;
  }
}

const steps = (path) => (Array.isArray(path) ? path : path ? path.split(".") : []);

export function removal(name, act) {
  const element = button(glyph("close"), act, ".quiet.remove");
  element.ariaLabel = name;
  return element;
}

export const row = (...fields) => h("div.fields", fields);
export const section = (heading, note, ...children) => h("section.card.stack", h("div", h("h2", heading), note && h("small", note)), children);
export const folded = (heading, open, ...children) => h("details", { open: Boolean(open) }, h("summary", heading), h("div.stack", children));
