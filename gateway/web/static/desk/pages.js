// The desk's pages, in the order of its menu, as paths under pages/. The last part of a path is the
// page's address: /desk#tickets. Each exports `title` and `show(root, signal, id)`, and may export
// `lead`, `icon`, `group` (work, shop, improve or manage) and `merchantOnly`.
export const NAMES = [
  "home",
  "inbox/inbox",
  "tickets",
  "claims",

  "shop/products",
  "shop/offers",
  "shop/knowledge",
  "shop/questions",
  "shop/changes",

  "tools/try",
  "tools/experiments",
  "tools/scripts",
  "tools/calculator",
  "tools/checker",

  "settings/settings",
  "shop/history",
  "staff",
  "tools/webhooks",
];
