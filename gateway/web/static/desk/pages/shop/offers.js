import { api, h, number, tag, words } from "../../kit.js";
import { glyph } from "../../ui/icons.js";
import { empty } from "../../ui/states.js";
import { pagedList, table } from "../../ui/tables.js";
import { query, SHOP } from "./draft.js";
import { editOffer } from "./offer.js";
import { meaning, terms } from "./describe.js";

const t = words({
  title: ["优惠", "Offers"],
  lead: ["像写海报一样写下优惠，AI 客服会替顾客算出最划算的组合。", "Write an offer as you would on a poster. The assistant finds each shopper the best combination."],
  search: ["搜索优惠", "Search offers"],
  add: ["新建优惠", "New offer"],
  none: ["还没有优惠", "No offers yet"],
  noneNote: ["试试“满200减20”或“第二件半价”。保存前能看到它算出的价格。", "Try “10% off orders over 80” or “buy 2 get 1 free”. You see the prices that it makes before you save."],
  offer: ["优惠", "Offer"],
  terms: ["范围和条件", "Applies to"],
  status: ["状态", "Status"],
  used: ["已用", "Used"],
  running: ["进行中", "Active"],
  scheduled: ["未开始", "Scheduled"],
  ended: ["已结束", "Ended"],
  paused: ["已暂停", "Paused"],
  store: ["来自网店", "From your store"],
});

export const title = t("title");
export const icon = "tag";
export const group = "shop";
export const lead = t("lead");
export const merchantOnly = true;

const TONES = { running: "good", scheduled: "info", paused: "alert" };
const counted = ({ total, per_buyer, code, held }) => total != null || per_buyer != null || code || held;

const COLUMNS = [
  {
    label: t("offer"),
    cell: ({ id, offer, state, from_store }) => [
      from_store ? h("strong", offer.name) : h("a.opens", { href: `#offers/${encodeURIComponent(id)}` }, offer.name),
      offer.name !== offer.wording && h("small", state === "paused" ? offer.wording : meaning(offer.rule)),
    ],
  },
  {
    label: t("terms"),
    obvious: true,
    cell: ({ offer, names }) => {
      const [covered, ...conditions] = terms(offer, names);
      return h("div.terms", h("div", covered), h("small", conditions.join(" · ")));
    },
  },
  { label: t("status"), obvious: true, cell: ({ state, from_store }) => h("div.bar", tag(t(state), TONES[state]), from_store && tag(t("store"))) },
  { label: t("used"), number: true, cell: ({ offer, used }) => counted(offer) && number(used) },
];

export function show(root, signal, id) {
  if (id !== undefined) return editOffer(root, decodeURIComponent(id));
  const adding = () => h("a.button.primary", { href: "#offers/" }, glyph("plus"), t("add"));
  pagedList(root, signal, {
    load: (view) => api(`${SHOP}/offers?${query(view)}`),
    search: t("search"),
    tools: adding(),
    draw: (items) => table(COLUMNS, items),
    none: () => empty(t("none"), t("noneNote"), { icon }),
  });
}
