// The desk's pages, in the order of its menu. Each exports `title` and `show(root, signal, id)`,
// and may export `lead` and `merchantOnly`. Its name is its address: /desk#tickets.
export const NAMES = [
  "inbox",
  "tickets",
  "claims",
  "changes",
  "questions",
  "lines",
  "calculator",
  "checker",
  "experiments",
  "webhooks",
  "staff",
];
