// The desk's pages, in the order of its menu, as paths under pages/. The last part of a path is the
// page's address: /desk#tickets. Each exports `title` and `show(root, signal, id)`, and may export
// `lead`, `icon`, `group` (work, shop, improve or manage) and `merchantOnly`.
export const NAMES = [
  "home",
  "inbox/inbox",
  "tickets",
  "claims",

  "questions",
  "changes",

  "tools/try",
  "tools/experiments",
  "tools/lines",
  "tools/calculator",
  "tools/checker",

  "staff",
  "tools/webhooks",
];
