import { el } from "../dom.js";

export function claim({ order_label, amount, currency, outcome, awaits }, { say, money }) {
  const standing = say("claimStanding");
  const row = (kind, name, value) => el(`div.row${kind}`, {}, el("dt", {}, name), el("dd", {}, value));
  return el(
    "dl.panel.claim",
    { "data-outcome": outcome },
    row("", say("claim", { order: order_label }), standing[outcome] ?? standing[awaits] ?? standing.staff),
    amount > 0 && outcome !== "refused" && row(".total", say("claimAmount"), money(amount, currency)),
  );
}
