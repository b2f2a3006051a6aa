// Forms that say what is wrong in a sentence, beside the field.
import { action, button, desk, fill, h, words } from "../kit.js";

const t = words({
  save: ["保存", "Save"],
  cancel: ["取消", "Cancel"],
  required: ["请填写这一项。", "Please fill this in."],
  invalid: ["这个值不能用，请检查一下。", "That value can't be used. Please check it."],
  whole: ["请填写整数。", "Enter a whole number."],
  atLeast: ["不能小于 {n}。", "It must be {n} or more."],
  atMost: ["不能大于 {n}。", "It must be {n} or less."],
  above: ["必须大于 {n}。", "It must be more than {n}."],
  below: ["必须小于 {n}。", "It must be less than {n}."],
  tooLong: ["最多 {n} 个字。", "Use {n} characters or fewer."],
  tooMany: ["最多 {n} 项。", "Give {n} at most."],
  amount: ["请用数字填写金额，例如 {example}。", "Write the amount in digits, such as {example}."],
});

// The API's messages about a value's type or size, which are written for programmers.
const MESSAGES = [
  [/^Field required|should have at least 1 /, "required"],
  [/greater than or equal to (\S+)/, "atLeast"],
  [/less than or equal to (\S+)/, "atMost"],
  [/should be greater than (\S+)/, "above"],
  [/should be less than (\S+)/, "below"],
  [/should have at most (\d+) char/, "tooLong"],
  [/should have at most (\d+) item/, "tooMany"],
  [/should be a valid integer/, "whole"],
  [/^(?:Input|String|Value|List|Tuple|URL|Date\w*) should /, "invalid"],
];

let fieldCount = 0;

/** A labelled control. Its `name` is the path that the API gives in errors: `lines.0.quantity`. */
export function field(label, control, hint) {
  const note = h("p.wrong", { id: `wrong-${++fieldCount}` });
  const ticked = control.matches?.("[type=checkbox], [type=radio]");
  control.setAttribute?.("aria-describedby", note.id);
  return h("div.field", { oninput: ({ currentTarget }) => clearErrors(currentTarget) },
    ticked ? h("label.check", control, h("span", label)) : h("label", h("span", label), control),
    hint && h("small", hint), note);
}

export const input = (name, value, attributes) => h("input", { name, value, autocomplete: "off", ...attributes });
export const textarea = (name, value, attributes) => h("textarea", { name, rows: 3, ...attributes }, value);
export const checkbox = (name, checked, attributes) => h("input", { type: "checkbox", name, checked, ...attributes });

/** `options` are `[value, label]`. */
export const select = (name, options, chosen, attributes) =>
  h("select", { name, ...attributes }, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

/** Shows and reads an amount in minor units, by its digits, so never through a float. */
export function amountInput(name, minor, attributes) {
  const digits = String(minor).padStart(desk.decimals + 1, "0");
  const shown = desk.decimals ? `${digits.slice(0, -desk.decimals)}.${digits.slice(-desk.decimals)}` : digits;
  return input(name, minor == null ? "" : shown, { inputmode: "decimal", "data-amount": true, ...attributes });
}

/** Throw it from a form's `submit` to put a sentence beside the field called `name`. */
export const wrong = (name, message) => Object.assign(new Error(message), { errors: [{ field: name, message }] });

function amountOf({ name, value }) {
  const text = value.normalize("NFKC").trim();
  const [, whole, part = ""] = text.match(/^(\d{1,11})(?:\.(\d*))?$/) ?? [];
  if (text && (!whole || part.length > desk.decimals)) throw wrong(name, t("amount", { example: (57).toFixed(desk.decimals) }));
  return text ? Number(whole + part.padEnd(desk.decimals, "0")) : null;
}

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type === "file") return control.files[0] ?? null;
  if (control.type === "number") return control.value ? Number(control.value) : null;
  return control.dataset.amount ? amountOf(control) : control.value.trim();
}

const controls = (root) => [...root.querySelectorAll(":is(input, select, textarea):enabled")];

function complaint({ validity, required, value, min, max, step, validationMessage }) {
  if (validity.customError) return validationMessage;
  if (validity.badInput) return t("invalid");
  if (validity.valueMissing || (required && !value.trim())) return t("required");
  if (validity.rangeUnderflow) return t("atLeast", { n: min });
  if (validity.rangeOverflow) return t("atMost", { n: max });
  if (validity.stepMismatch && !step) return t("whole");
  return !validity.valid && t("invalid");
}

/** The values of the named controls under `root`. An empty number or amount is null. Throws if any is wrong. */
export function values(root) {
  const errors = controls(root).map((control) => ({ control, message: complaint(control) })).filter((each) => each.message);
  if (errors.length) throw Object.assign(new Error(errors[0].message), { errors });
  const named = controls(root).filter((each) => each.name && (each.type !== "radio" || each.checked));
  return Object.fromEntries(named.map((control) => [control.name, valueOf(control)]));
}

function sentence(message, control) {
  const [pattern, key] = MESSAGES.find(([each]) => each.test(message)) ?? [];
  if (!pattern) return message;
  const n = message.match(pattern)[1];
  return t(key, { n: control?.dataset.amount ? n / 10 ** desk.decimals : n });
}

export function clearErrors(root) {
  root.querySelectorAll(".wrong").forEach((note) => fill(note));
  root.querySelectorAll("[aria-invalid]").forEach((control) => control.removeAttribute("aria-invalid"));
}

/** Puts each of an error's sentences beside its field. Returns those that have no field under `root`. */
export function showErrors(root, error) {
  clearErrors(root);
  if (!error.errors?.length) return [error.message];
  const named = (path) => controls(root).find(({ name }) => name === path) ??
    controls(root).find(({ name }) => name && (path.startsWith(`${name}.`) || path.endsWith(`.${name}`)));
  return error.errors.flatMap((each) => {
    const control = each.control ?? named(each.field ?? "");
    const note = control?.closest(".field")?.querySelector(":scope > .wrong");
    const said = sentence(each.message ?? each, control);
    control?.setAttribute("aria-invalid", true);
    control?.closest("details")?.setAttribute("open", "");
    if (note) fill(note, said);
    return note ? [] : [said];
  });
}

/** Calls `submit(values, form)` once however often it is pressed, and keeps what was typed if that throws. */
export function form({ submit, label = t("save"), cancel, extra }, ...children) {
  const problem = h("div.notice.alert", { role: "alert" });
  const onsubmit = action(async () => {
    clearErrors(element);
    fill(problem);
    try {
      await submit(values(element), element);
    } catch (error) {
      fill(problem, showErrors(element, error).map((said) => h("p", said)));
      element.querySelector("[aria-invalid]")?.focus();
    }
  });
  const element = h("form.stack", { novalidate: true, onsubmit }, children, problem,
    h("div.bar", h("button.primary", label), cancel && button(t("cancel"), cancel), extra));
  return element;
}
