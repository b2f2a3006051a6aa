// Offers and risky prices, in sentences.
import { desk, h, language, money, moment, number, words } from "../../kit.js";
import { field } from "../../ui/forms.js";

const t = words({
  cuts: ["有 {count} 个价格会低于半价或低于成本：", "Prices that would fall under half, or under cost: {count}"],
  cut: ["{name}：{when}{who}{many}{how}会从 {before} 降到 {after}{cost}。", "{name} would go from {before} to {after}{many}{how}{who}{when}{cost}."],
  when: ["{at} 起，", ", from {at}"],
  who: ["有相应身份或券的买家", ", for buyers with the tag, code or coupon"],
  many: ["买 {quantity} 件时，每件", " each when buying {quantity}"],
  how: ["按{offers}", " with {offers}"],
  quoted: ["「{name}」", "“{name}”"],
  bargaining: ["议价", "bargaining"],
  cost: ["，低于成本 {cost}", ". That is under its cost of {cost}"],
  more: ["另有 {count} 个未列出。", "And {count} more."],
  rename: ["限量或限次的优惠「{name}」是原来的哪一个？", "Which offer is “{name}”, which has a limit?"],
  same: ["就是原来的「{name}」：已用次数继续累计", "The earlier “{name}”: its uses go on counting"],
  fresh: ["是新的优惠：从零开始计数", "A new offer: its uses start from zero"],

  items: ["{n} 件", "{n} items"],
  off: ["减 {value}", "{value} off"],
  from: ["满 {size}，{off}", "{off} on {size} or more"],
  every: ["每满 {size}，{off}", "{off} every {size}"],
  and: ["；", "; "],
  nth: ["每 {n} 件中最便宜的一件减 {value}", "{value} off the cheapest of every {n} items"],
  nthFree: ["每 {n} 件中最便宜的一件免费", "the cheapest of every {n} items is free"],
  bundle: ["任选 {n} 件共 {value}", "any {n} items for {value}"],
  cap: ["{rule}，最多减 {cap}", "{rule}, at most {cap} off"],
  sale: ["售价 {price}", "it sells at {price}"],
  instant: ["每件立减 {value}", "{value} off each item"],
  deposit: ["定金 {deposit} 抵 {credit}", "a deposit of {deposit} counts as {credit}"],
  gift: ["赠「{gift}」×{quantity}", "{quantity} × “{gift}” as a gift"],
  buy_get: ["每买 {n} 件，另 {units} 件{reward}", "for every {n} bought, {units} more with {reward}"],
  price: ["每件 {value}", "a price of {value} each"],
  shipping: ["包邮", "free shipping"],
  limit: ["每人限购 {units} 件", "at most {units} for each buyer"],
  formula: ["按公式 {formula} 计算", "the formula {formula}"],

  everything: ["全店商品", "All products"],
  category: ["{name}类", "Category {name}"],
  tag: ["标签 {name}", "Tag {name}"],
  comma: ["、", ", "],
  others: ["{names}等 {count} 项", "{names} and others ({count})"],
  except: ["{goods}（{names}除外）", "{goods}, except {names}"],
  rewarded: ["买{goods}，优惠用于{names}", "Earned by {goods}, given on {names}"],
  code: ["凭优惠码 {code}", "With the code {code}"],
  held: ["限持券买家", "For buyers who hold the coupon"],
  buyers: ["限 {tags} 买家", "For buyers tagged {tags}"],
  per_buyer: ["每人限 {n} 单", "Orders per buyer: {n}"],
  total: ["共限 {n} 单", "Orders in all: {n}"],
  starts: ["{at} 开始", "From {at}"],
  ends: ["{at} 结束", "Until {at}"],
  exclusive: ["不与其他折扣同享", "Never with another discount"],
});

export const LISTED = 20;
const percent = (points) => `${points / 100}%`;
const size = (n, { measure }) => (measure === "count" ? t("items", { n }) : money(n));
const from = (threshold, rule, off) =>
  threshold ? t(rule.kind === "every" ? "every" : "from", { size: size(threshold, rule), off }) : off;

export function meaning(rule) {
  const { kind, n, value } = rule;
  if (rule.cap != null) return t("cap", { rule: meaning({ ...rule, cap: null }), cap: money(rule.cap) });
  if (rule.tiers?.length) {
    const amount = kind === "percent" ? percent : money;
    return rule.tiers.map((tier) => from(tier.from, rule, t("off", { value: amount(tier.value) }))).join(t("and"));
  }
  if (kind === "nth") return t(value === 10_000 ? "nthFree" : kind, { n, value: percent(value) });
  if (kind === "bundle") return t(kind, { n, value: money(value) });
  if (kind === "buy_get") {
    const { reward } = rule;
    const amount = (reward.kind === "percent" ? percent : money)(reward.value);
    return t(kind, { n, units: reward.units, reward: t(reward.kind === "price" ? "price" : "off", { value: amount }) });
  }
  if (kind === "sale") return t(kind, { price: money(rule.price) });
  if (kind === "instant") return t(kind, { value: percent(rule.rate) });
  if (kind === "deposit") return t(kind, { deposit: money(rule.deposit), credit: money(rule.credit) });
  if (kind === "gift" || kind === "shipping") return from(rule.threshold, rule, t(kind, rule));
  return t(kind, rule);
}

function sentence(cut) {
  const causes = cut.offers.map((name) => t("quoted", { name }));
  if (cut.bargained) causes.push(t("bargaining"));
  return t("cut", {
    name: cut.name || cut.product_id,
    before: money(cut.before),
    after: money(cut.after),
    when: cut.starts_at ? t("when", { at: moment(cut.starts_at) }) : "",
    who: cut.restricted ? t("who") : "",
    many: cut.quantity > 1 ? t("many", cut) : "",
    how: causes.length ? t("how", { offers: causes.join(" + ") }) : "",
    cost: cut.cost == null ? "" : t("cost", { cost: money(cut.cost) }),
  });
}

const named = ({ id, name }) => ({ name: id === name ? name : `${name} · ${id}` });
export const sentences = (cuts) => cuts.slice(0, LISTED).map((cut) => h("p.said", sentence(cut)));

/** The risks in `held`, and `answers()` to its questions about renamed offers. */
export function risks({ count, cuts, renames }, disabled) {
  const choices = renames.map((rename) => h("select", { disabled },
    h("option", { value: "" }, t("fresh")),
    rename.candidates.map((each) =>
      h("option", { value: each.id, selected: each.id === rename.suggested }, t("same", named(each))))));
  const unlisted = count - Math.min(cuts.length, LISTED);
  return {
    answers: () => Object.fromEntries(renames.map((each, at) => [each.id, choices[at].value || null])),
    shown: [
      count > 0 && [h("p", t("cuts", { count })), sentences(cuts), unlisted > 0 && h("small", t("more", { count: unlisted }))],
      renames.map((rename, at) => field(t("rename", named(rename)), choices[at])),
    ],
  };
}

/** The first few goods of a scope, or "" if it names none. `names` has those of products, by id. */
function listed({ products = [], categories = [], tags = [] }, names) {
  const all = [
    ...products.map((id) => (Object.hasOwn(names, id) ? names[id] : id)),
    ...categories.map((name) => t("category", { name })),
    ...tags.map((name) => t("tag", { name })),
  ];
  const first = all.slice(0, 3).join(t("comma"));
  return all.length > 3 ? t("others", { names: first, count: all.length }) : first;
}

export const goods = (scope, names) => listed(scope, names) || t("everything");

/** What an offer covers, and then each of its conditions. */
export function terms(offer, names) {
  const joined = (key, covered, scope) => (listed(scope, names) ? t(key, { goods: covered, names: listed(scope, names) }) : covered);
  return [
    joined("except", joined("rewarded", goods(offer.scope, names), offer.rewarded), offer.excluded),
    offer.code && t("code", offer),
    offer.held && t("held"),
    offer.buyers.length > 0 && t("buyers", { tags: offer.buyers.join(" + ") }),
    ["per_buyer", "total"].map((key) => offer[key] != null && t(key, { n: number(offer[key]) })),
    offer.starts_at && t("starts", { at: dated(offer.starts_at) }),
    offer.ends_at && t("ends", { at: dated(offer.ends_at) }),
    offer.exclusive && t("exclusive"),
  ].flat().filter(Boolean);
}

const dated = (at) => new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23", timeZone: desk.timezone });
