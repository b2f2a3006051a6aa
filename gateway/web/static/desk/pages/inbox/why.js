// "Why this answer": a turn's audit trail in plain words.
import { api, desk, fill, h, money, words } from "../../kit.js";
import { query, SHOP } from "../shop/draft.js";
import { categoryName } from "../tools/checker.js";
import { fallbackName } from "../tools/model-check.js";
import { reasonName, topicName } from "../tickets.js";

const t = words({
  why: ["为什么这样回答", "Why this answer"],
  gone: ["这条回复的记录已不再保留。", "The record of this reply is no longer kept."],
  intent: ["理解为：{intent}。", "Understood as: {intent}."],
  "reader.local": ["由本地规则读出：{commands}。", "Read without a model, as: {commands}."],
  "reader.model": ["由模型读出，已经程序核对：{commands}。", "Read by the model and checked by code, as: {commands}."],
  "do.price": ["询价", "price"],
  "do.total": ["算总价", "total"],
  "do.add": ["加购", "add"],
  "do.change": ["修改", "change"],
  "do.remove": ["去掉", "remove"],
  "do.keep": ["只保留", "keep only"],
  "do.buy": ["下单", "buy"],
  "do.code": ["优惠码", "discount code"],
  "do.ship_to": ["寄往", "ship to"],
  "do.bid": ["还价", "bid"],
  "do.ask": ["提问", "question"],
  "do.search": ["找商品", "search"],
  "do.steer": ["继续挑选", "go on choosing"],
  "do.order": ["订单事务", "about an order"],
  "do.handoff": ["转人工", "staff"],
  "do.yes": ["同意", "yes"],
  "do.no": ["拒绝", "no"],
  "do.choose": ["选择", "choose"],
  "do.detail": ["补充信息", "detail"],
  "do.chat": ["寒暄", "small talk"],
  "do.clarify": ["有几种可能", "several readings"],
  "do.not_sold": ["店里没有的商品", "goods that were not found"],
  "do.unclear": ["没读懂", "not understood"],
  priced: ["价格由计价引擎算出：{total}。", "The pricing engine worked out {total}."],
  offer: ["已用优惠「{name}」，减 {off}。", "“{name}” took off {off}."],
  model: ["措辞由模型撰写，已通过事实和广告法检查。", "The model worded it, and it passed the truth and advertising checks."],
  approved: ["模板之外加了一句已批准的话术，已通过事实和广告法检查。", "An approved line was added, and it passed the truth and advertising checks."],
  template: ["措辞来自话术模板，已通过广告法检查。", "A template worded it, and it passed the advertising check."],
  rewrite: ["模板里有风险用语，发出的是改写后的版本。", "The template held risky words, so a rewrite was sent."],
  last_resort: ["没有可用的措辞，发出的是内置的保底回复。", "No wording could be used, so a built-in line was sent."],
  ads: ["拦下了「{words}」：{category}。", "Held back “{words}”: {category}."],
  truth: ["拦下了模型写的「{words}」：店铺资料不支持。", "Held back the model's “{words}”: the shop's facts don't support it."],
  error: ["一项检查出错，按未通过处理。", "A check broke, which counts as failing."],
  fallback: ["模型这次没有用上（{cause}）。", "The model was not used this time ({cause})."],
  "fallback.guard": ["模型的草稿没有通过检查。", "The model's draft failed a check."],
  "fallback.agent_error": ["处理时出错，详见服务器日志。", "Something went wrong; the server's log has the cause."],
  handoff: ["转给了人工：{reason}。", "Handed to staff: {reason}."],
  mend: ["不对？去改：", "Wrong? Mend:"],
  "mend.article": ["问答「{name}」", "the answer to “{name}”"],
  "mend.product": ["商品「{name}」", "the product “{name}”"],
  "mend.offer": ["优惠「{name}」", "the offer “{name}”"],
  "mend.shipping": ["运费设置", "shipping"],
  "mend.returns": ["退换设置", "returns"],
  "mend.bargaining": ["议价设置", "bargaining limits"],
  "mend.hours": ["客服时间", "staff hours"],
  "mend.knowledge": ["问答库", "your answers"],
  took: ["用时 {ms} 毫秒。", "It took {ms} ms."],
});

// The audit names products by id. These are the titles that the replies on screen gave them.
const titles = new Map();

/** `load` gets the audit. `articles` are the questions of the saved answers that it drew on, if known. */
export function why(load, line, articles = []) {
  for (const each of [...line.cards, ...(line.quote?.lines ?? [])]) titles.set(each.product_id, each.title);
  const list = h("ul");
  const ontoggle = async ({ target }) => {
    if (!target.open) return;
    const said = await load()
      .then(async (audit) => [...sentences(audit, line), audit && (await sources(audit, line, articles))])
      .catch((error) => [error.message]);
    fill(list, said.filter(Boolean).map((sentence) => h("li", sentence)));
    list.scrollIntoView({ block: "nearest" });
  };
  return h("details.why", { ontoggle }, h("summary", t("why")), list);
}

const SETTINGS = { shipping: "shipping", return_refund: "returns", bargain: "bargaining", human: "hours" };

/** Links to the facts that a reply rests on, if the reader may mend them. */
async function sources({ intent, commands }, { quote, cards }, articles) {
  const applied = (desk.merchant && quote?.applied) || [];
  const offerIds = applied.length && (await api(`${SHOP}/offer-ids?${query(applied.map(({ id }) => ["ids", id]))}`));
  const named = commands.flatMap((each) => each.items ?? [each.item]).map((item) => item?.product);
  const products = new Set([...(quote?.lines ?? []), ...cards].map((each) => each.product_id).concat(named).filter(Boolean));
  const link = (page, id, label) => h("a", { href: `#${page}/${encodeURIComponent(id)}` }, label);
  const asked = commands.some((each) => ["ask", "unclear"].includes(each.do));
  const links = [
    ...articles.map((question) => link("knowledge", question, t("mend.article", { name: question }))),
    ...[...products].slice(0, desk.merchant ? 4 : 0).map((id) => link("products", id, t("mend.product", { name: titles.get(id) ?? id }))),
    ...applied.map((offer) => Object.hasOwn(offerIds, offer.id) && link("offers", offerIds[offer.id], t("mend.offer", offer))),
    desk.merchant && SETTINGS[intent] && link("settings", SETTINGS[intent], t(`mend.${SETTINGS[intent]}`)),
    asked && !articles.length && h("a", { href: "#knowledge" }, t("mend.knowledge")),
  ].filter(Boolean);
  return links.length > 0 && [h("b", t("mend")), links.map((each, at) => [at ? " · " : " ", each])];
}

function goods({ product, candidates = [], options = {}, quantity }) {
  const names = (product ? [product] : candidates).map((id) => titles.get(id) ?? id);
  return [names.join(" / "), ...Object.values(options), quantity && `×${quantity}`].filter(Boolean).join(" ");
}

function described({ do: name, items = [], item, place, code, order, kind, amount }) {
  const sum = amount && ({ rate: `${Math.round(amount * 1000) / 10}%`, less: `−${amount}` }[kind] ?? amount);
  const details = [(item ? [item] : items).map(goods).join(", "), place, code, order, sum];
  return [t(`do.${name}`, {}, name), ...details].filter(Boolean).join(" ");
}

function sentences(audit, { quote }) {
  if (!audit) return [t("gone")];
  const { intent, reader, commands, stage, refusals, fallback, handoff, milliseconds } = audit;
  return [
    t("intent", { intent: topicName(intent) }),
    reader && t(`reader.${reader}`, { commands: commands.map(described).join("; ") }),
    quote && t("priced", { total: money(quote.total) }),
    ...(quote?.applied ?? []).map((offer) => t("offer", { name: offer.name, off: money(offer.discount) })),
    ...refusals.map(([, guard, reason, words]) => t(guard, { words, category: categoryName(reason) })),
    fallback && t(`fallback.${fallback}`, {}, t("fallback", { cause: fallbackName(fallback) })),
    stage && t(stage),
    handoff && t("handoff", { reason: reasonName(handoff) }),
    t("took", { ms: Math.ceil(milliseconds) }),
  ];
}
