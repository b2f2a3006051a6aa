import { api, button, desk, h, moment, money, paint, poll, toast, words } from "../kit.js";
import { field } from "../ui/forms.js";
import { empty } from "../ui/states.js";

const t = words({
  title: ["待确认", "To confirm"],
  lead: ["可能让店铺亏钱的改动，确认之前不会生效；其余照常营业。", "Changes that could cost the shop money stay off until they are confirmed. Everything else is served as usual."],
  none: ["没有待确认的改动", "Nothing is waiting"],
  errors: ["店铺文件有错误，仍在使用上一个正确的版本", "The shop's files have errors, so the last good version is being served"],
  waiting: ["尚未生效的改动", "Changes that are not live yet"],
  cuts: ["有 {count} 个价格会低于半价或低于成本。如果是笔误，改正文件即可。", "Prices that would fall under half, or under cost: {count}. If it is a slip, just correct the file."],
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
  confirm: ["确认并生效", "Confirm and publish"],
  confirmed: ["已生效", "It is live"],
  ownerOnly: ["只有店主可以确认。", "Only the owner can confirm."],
  paused: ["已暂停", "Paused"],
  ambiguous: ["「{wording}」有不止一种理解。请在 promotions.yaml 里写清单位和条件，如“满3件”或“满3元”。", "“{wording}” can be read in more than one way. Reword it in promotions.yaml with its units and conditions, such as “3 items” or “$3”."],
  reread: ["升级后，「{wording}」的理解变了。请确认新的理解，或在 promotions.yaml 里改写。", "Since the upgrade, “{wording}” is read differently. Confirm the new reading, or reword it in promotions.yaml."],
  unchecked: ["旧版本可能理解错了这个优惠。店铺文件重新发布后会自动核对。", "An earlier version may have misread this offer. It will be checked when the shop's files are next published."],
  was: ["原来的理解：{rule}。", "It used to mean: {rule}."],
  is: ["现在的理解：{rule}。", "It now means: {rule}."],
  ifResumed: ["恢复后的低价：", "Low prices that it would make:"],
  useNew: ["按新的理解恢复", "Resume with the new meaning"],
  keepOld: ["按原来的理解恢复", "Resume with the old meaning"],

  items: ["{n} 件", "{n} items"],
  off: ["减 {value}", "{value} off"],
  from: ["满 {size}，{off}", "{off} from {size}"],
  every: ["每满 {size}，{off}", "{off} every {size}"],
  and: ["；", "; "],
  nth: ["每 {n} 件中最便宜的一件减 {value}", "{value} off the cheapest of every {n} items"],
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
});

export const title = t("title");
export const icon = "check";
export const group = "shop";
export const lead = t("lead");

const LISTED = 20;
const percent = (points) => `${points / 100}%`;
const size = (n, { measure }) => (measure === "count" ? t("items", { n }) : money(n));
const from = (threshold, rule, off) =>
  threshold ? t(rule.kind === "every" ? "every" : "from", { size: size(threshold, rule), off }) : off;

function meaning(rule) {
  const { kind, n, value } = rule;
  if (rule.cap != null) return t("cap", { rule: meaning({ ...rule, cap: null }), cap: money(rule.cap) });
  if (rule.tiers?.length) {
    const amount = kind === "percent" ? percent : money;
    return rule.tiers.map((tier) => from(tier.from, rule, t("off", { value: amount(tier.value) }))).join(t("and"));
  }
  if (kind === "nth") return t(kind, { n, value: percent(value) });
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
const sentences = (cuts) => cuts.slice(0, LISTED).map((cut) => h("p.said", sentence(cut)));

export function show(root, signal) {
  const confirming = (label, body, kind = ".primary") => !desk.merchant ? h("small", t("ownerOnly")) : h("div.bar",
    button(label, async () => {
      await api("/v1/shop/confirm", "POST", body()).finally(refresh);
      toast(t("confirmed"));
    }, kind));

  const waitingCard = ({ id, count, cuts, renames }) => {
    const choices = renames.map((rename) => h("select", { disabled: !desk.merchant },
      h("option", { value: "" }, t("fresh")),
      rename.candidates.map((each) =>
        h("option", { value: each.id, selected: each.id === rename.suggested }, t("same", named(each))))));
    const answers = () => Object.fromEntries(renames.map((each, at) => [each.id, choices[at].value || null]));
    const unlisted = count - Math.min(cuts.length, LISTED);
    return h("article.card.stack", h("strong", t("waiting")),
      count > 0 && [h("p", t("cuts", { count })), sentences(cuts), unlisted > 0 && h("small", t("more", { count: unlisted }))],
      renames.map((rename, at) => field(t("rename", named(rename)), choices[at])),
      confirming(t("confirm"), () => ({ id, same_as: answers() })));
  };

  const pausedCard = (offer) => h("article.card.stack",
    h("div", h("strong", offer.name), " ", h("span.tag.alert", t("paused"))),
    h("p", t(offer.reason, offer)),
    offer.earlier_rule && h("p", t("was", { rule: meaning(offer.earlier_rule) })),
    offer.reason === "reread" && h("p", t("is", { rule: meaning(offer.rule) })),
    offer.cuts.length > 0 && [h("small", t("ifResumed")), sentences(offer.cuts)],
    offer.id && (offer.reason === "reread"
      ? confirming(t("useNew"), () => ({ id: offer.id }))
      : confirming(t("keepOld"), () => ({ id: offer.id }), "")));

  const refresh = poll(signal, 5, async () => {
    const found = await api("/v1/desk/changes");
    const { errors, waiting, paused } = found;
    paint(root, found, () => [
      errors.length > 0 && h("div.notice.stack", h("strong", t("errors")), errors.slice(0, LISTED).map((each) => h("p", each))),
      waiting && waitingCard(waiting),
      paused.map(pausedCard),
      !(errors.length || waiting || paused.length) && empty(t("none")),
    ]);
  });
}
