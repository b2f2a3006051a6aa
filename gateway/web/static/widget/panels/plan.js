import { el, icon } from "../dom.js";

// What a chip's field takes, and the words that carry its new value to the assistant.
const EDITS = {
  budget: [{ type: "number", min: 1, step: "any" }, "planSetBudget"],
  address: [{ type: "text", maxlength: 40 }, "planSetAddress"],
  deadline: [{ type: "date" }, "planSetDeadline"],
};
const WORTH_SAYING = ["blocked", "unverified"];

/** The constraints as chips and the stages as a bar. Only the newest plan is left in view. */
export function plan({ constraints = [], stages = [], checks = {}, currency }, tools) {
  const { say } = tools;
  const chips = constraints.map((each) => chip(each, labelOf(each, currency, tools), tools));
  const rows = Object.entries(checks).map(([name, state]) =>
    el("div.row", {}, el("dt", {}, say("planCheck")[name]), el("dd", {}, say("planState")[state])),
  );
  return el(
    "section.panel.plan",
    { "aria-label": say("plan") },
    chips.length > 0 && el("div.chips", {}, chips),
    stages.length > 0 && el("ol.stages", {}, stages.map((each) => stage(each, tools))),
    rows.length > 0 && el("dl.checks", {}, rows),
  );
}

function labelOf({ kind, label, least, most, date }, currency, { say, money, day }) {
  if (kind === "budget") {
    const sums = { least: money(least, currency), most: most && money(most, currency) };
    return least && most ? `${sums.least}–${sums.most}` : say(most ? "planMost" : "planLeast", sums);
  }
  const key = { without: "planWithout", address: "planAddress", deadline: "planDeadline" }[kind];
  return key ? say(key, { label, date: date && day(date) }) : label;
}

/** An edit is sent as an ordinary message, so the transcript tells the whole story. */
function chip({ kind, label }, text, tools) {
  const { say, send } = tools;
  const node = el("span.chip", { "data-kind": kind });
  const named = (key) => say(key, { label: text });
  const edit = () => {
    node.replaceChildren(editor(kind, text, tools, show));
    node.querySelector("input").focus();
  };
  const drop = () => send(say("planDrop", { label: say("planSlot")[kind] ?? label }));
  const removable = !["goods", "address"].includes(kind);
  const show = () =>
    node.replaceChildren(
      EDITS[kind] ? el("button", { onclick: edit, "aria-label": named("planEdit") }, text, icon("edit")) : text,
      removable ? el("button", { onclick: drop, "aria-label": named("planRemove") }, icon("close")) : "",
    );
  show();
  return node;
}

function editor(kind, text, { say, send }, close) {
  const [attributes, wording] = EDITS[kind];
  const input = el("input", { ...attributes, required: true, placeholder: text, "aria-label": text });
  const onsubmit = (event) => {
    event.preventDefault();
    send(say(wording, { value: input.value }));
    close();
  };
  const onkeydown = (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation(); // or it would close the whole chat
    close();
  };
  return el("form", { onsubmit, onkeydown }, input, el("button", {}, say("planApply")));
}

function stage({ name, state }, { say }) {
  const told = say("planState")[state];
  return el(
    "li",
    { "data-state": state, "aria-current": state === "current" && "step", title: told },
    say("planStage")[name],
    WORTH_SAYING.includes(state) && el("small", {}, told),
  );
}
