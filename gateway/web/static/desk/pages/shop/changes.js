import { api, button, desk, h, toast, words } from "../../kit.js";
import { empty, live } from "../../ui/states.js";
import { SHOP } from "./draft.js";
import { LISTED, meaning, risks, sentences } from "./describe.js";

const t = words({
  title: ["待确认", "To confirm"],
  lead: ["可能让店铺亏钱的改动，确认之前不会生效；其余照常营业。", "Changes that could cost the shop money stay off until they are confirmed. Everything else is served as usual."],
  none: ["没有待确认的改动", "Nothing is waiting"],
  errors: ["店铺文件有错误，仍在使用上一个正确的版本", "The shop's files have errors, so the last good version is being served"],
  waiting: ["尚未生效的改动", "Changes that are not live yet"],
  slip: ["如果是笔误，改正文件即可。", "If it is a slip, just correct the file."],
  noneNote: ["店铺文件里的改动如果会让价格低于半价或成本，会先停在这里。", "A change in the shop's files stops here first if it would take a price under half, or under cost."],
  reword: ["去改写", "Reword it"],
  storeRules: ["网店里的优惠码、运费和政策", "Your store's codes, shipping zones and policies"],
  storeNote: ["网店里有这些规则。确认之后，AI 客服会照着报价和回答，并跟随网店的变化。", "Your store has these. Once you agree, the assistant quotes and answers by them, and follows their changes."],
  leftOut: ["不会带过来的：", "These can't be carried over:"],
  useRules: ["在聊天里使用", "Use them in the chat"],
  ignoreRules: ["不使用", "Don't use them"],
  confirm: ["确认并生效", "Confirm and publish"],
  confirmed: ["已生效", "It is live"],
  ownerOnly: ["只有店主可以确认。", "Only the owner can confirm."],
  paused: ["已暂停", "Paused"],
  ambiguous: ["「{wording}」有不止一种理解。请写清单位和条件，如“满3件”或“满3元”。", "“{wording}” can be read in more than one way. Reword it with its units and conditions, such as “3 items” or “$3”."],
  reread: ["升级后，「{wording}」的理解变了。请确认新的理解，或者改写。", "Since the upgrade, “{wording}” is read differently. Confirm the new reading, or reword it."],
  unchecked: ["旧版本可能理解错了这个优惠。店铺文件重新发布后会自动核对。", "An earlier version may have misread this offer. It will be checked when the shop's files are next published."],
  was: ["原来的理解：{rule}。", "It used to mean: {rule}."],
  is: ["现在的理解：{rule}。", "It now means: {rule}."],
  ifResumed: ["恢复后的低价：", "Low prices that it would make:"],
  useNew: ["按新的理解恢复", "Resume with the new meaning"],
  keepOld: ["按原来的理解恢复", "Resume with the old meaning"],
});

export const title = t("title");
export const icon = "check";
export const group = "shop";
export const lead = t("lead");

export function show(root, signal) {
  const confirming = (label, body, kind = ".primary") => !desk.merchant ? h("small", t("ownerOnly")) : h("div.bar",
    button(label, async () => {
      await api("/v1/shop/confirm", "POST", body()).finally(refresh);
      toast(t("confirmed"));
    }, kind));

  const waitingCard = (waiting) => {
    const { shown, answers } = risks(waiting, !desk.merchant);
    return h("article.card.stack", h("strong", t("waiting")), shown, waiting.count > 0 && h("small", t("slip")),
      confirming(t("confirm"), () => ({ id: waiting.id, same_as: answers() })));
  };

  const pausedCard = (offer) => h("article.card.stack",
    h("div", h("strong", offer.name), " ", h("span.tag.alert", t("paused"))),
    h("p", t(offer.reason, offer)),
    offer.earlier_rule && h("p", t("was", { rule: meaning(offer.earlier_rule) })),
    offer.reason === "reread" && h("p", t("is", { rule: meaning(offer.rule) })),
    offer.cuts.length > 0 && [h("small", t("ifResumed")), sentences(offer.cuts)],
    desk.merchant && h("div", h("a", { href: `#offers/${encodeURIComponent(offer.offer_id)}` }, t("reword"))),
    offer.id && (offer.reason === "reread"
      ? confirming(t("useNew"), () => ({ id: offer.id }))
      : confirming(t("keepOld"), () => ({ id: offer.id }), "")));

  const storeCard = ({ carried, left_out }) => {
    const deciding = (name, imported, kind) => button(t(name), () => api(`${SHOP}/store-rules`, "PUT", { imported }).then(refresh), kind);
    return h("article.card.stack", h("strong", t("storeRules")), h("p", t("storeNote")), h("p.said", carried.join(" · ")),
      left_out.length > 0 && [h("small", t("leftOut")), left_out.map((each) => h("p.soft", each))],
      desk.merchant ? h("div.bar", deciding("useRules", true, ".primary"), deciding("ignoreRules", false)) : h("small", t("ownerOnly")));
  };

  const refresh = live(root, signal, 5, () => api("/v1/desk/changes"), ({ errors, waiting, paused, store_rules }) => [
    errors.length > 0 && h("div.notice.stack", h("strong", t("errors")), errors.slice(0, LISTED).map((each) => h("p", each))),
    waiting && waitingCard(waiting),
    store_rules && storeCard(store_rules),
    paused.map(pausedCard),
    !(errors.length || waiting || store_rules || paused.length) && empty(t("none"), t("noneNote"), { icon }),
  ]);
}
