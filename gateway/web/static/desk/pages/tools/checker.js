import { api, fill, h, latest, words } from "../../kit.js";
import { field } from "../../ui/forms.js";
import { empty, failed } from "../../ui/states.js";

const t = words({
  title: ["文案检查", "Copy checker"],
  lead: ["发布之前，查一查有没有广告法风险。结果仅供参考，不是法律意见。", "Look for advertising-law risks before you publish. This is not legal advice."],
  copy: ["文案", "Your copy"],
  example: ["粘贴商品标题、详情或活动文案，边写边查。", "Paste a title, a description or an advertisement. It is checked as you type."],
  none: ["还没有要检查的文案", "Nothing to check yet"],
  noneNote: ["有风险的说法会标出来，并给出依据和改法。", "Risky claims are marked here, with the rule and a rewrite."],
  pass: ["未发现风险", "No risk found"],
  needs_evidence: ["需要证据", "Needs evidence"],
  block: ["不宜发布", "Don't publish"],
  rewrite: ["可以改成", "A rewrite that passes"],
  omitted: ["删去“{clause}”会改变原意，请自己改写。在此之前，AI 客服不会发出这段话，而是请顾客联系人工。", "Without “{clause}” the rest means something else, so please reword it. Until then the assistant withholds this text and offers staff."],
  classifier: ["分类器判断", "By the classifier"],
  model: ["模型判断", "By the model"],
  asking: ["正在复查…", "Checking further…"],
  read: ["模型已复查通过检查的各行。", "The model has read the lines that passed."],
  "unread.no_model": ["未配置模型，以上只是本地检查的结果。", "No model is configured, so only the filter has read this."],
  "unread.token_cap": ["今天的模型额度已用完，有 {unread} 行未经模型复查。", "Today's tokens are spent. Lines that the model has not read: {unread}."],
  unread: ["模型调用失败（{failure}），有 {unread} 行未经模型复查。", "The model failed ({failure}). Lines that it has not read: {unread}."],
});

const PAUSE = 1200; // milliseconds without typing, before tokens are spent

export const categoryName = words({
  absolute: ["绝对化用语", "Absolute claim"],
  authority: ["借用权威", "Borrowed authority"],
  data: ["数据引用", "Unsourced figure"],
  disparagement: ["贬低同行", "Disparagement"],
  education: ["教育承诺", "Education promise"],
  false_promise: ["虚假承诺", "False promise"],
  investment: ["收益承诺", "Promised returns"],
  meaning: ["删去后会改变原意，所以整段未发出", "The answer means something else without it, so it was withheld"],
  medical: ["医疗功效", "Medical claim"],
  patent: ["专利", "Patent claim"],
  platform: ["平台规则", "Platform rule"],
  price: ["价格用语", "Price claim"],
  property: ["房产", "Property claim"],
  public_order: ["公序良俗", "Public order"],
  restricted_goods: ["受限商品", "Restricted goods"],
  superstition: ["迷信", "Superstition"],
  unclear_offer: ["优惠不明确", "Unclear offer"],
});

export const title = t("title");
export const icon = "spell";
export const group = "improve";
export const lead = t("lead");
export const check = (text) => api("/v1/desk/checks", "POST", { text });

export function show(root) {
  const result = h("div.stack", { role: "status" });
  const present = (review, note) => fill(result, review.text ? report(review, note) : empty(t("none"), t("noneNote"), { icon }));
  let timer;
  const recheck = latest(() => check(text.value), (review) => {
    present(review, t("asking"));
    if (review.text) timer = setTimeout(askModel, PAUSE, review);
  }, (error) => fill(result, failed(error, recheck)));
  async function askModel(review) {
    const mine = timer;
    const answer = await api("/v1/desk/reviews", "POST", { text: review.text })
      .then((each) => [each.review, reading(each.model)], (error) => [review, error.message]);
    if (timer === mine) present(...answer);
  }
  function oninput() {
    timer = clearTimeout(timer);
    recheck();
  }
  const text = h("textarea", { rows: 6, maxlength: 20000, placeholder: t("example"), oninput });
  root.append(h("div.card", field(t("copy"), text)), result);
  present({});
}

function reading(model) {
  if (model.failure) return t(`unread.${model.failure}`, model, t("unread", model));
  return model.lines ? t("read") : "";
}

// Findings count code points, where a string's own indexes count UTF-16 units.
const cut = (points, start, end) => points.slice(start, end).join("");

export function findings(review) {
  const points = [...review.text];
  return review.findings.map(({ start, end, category, article, advice, source }) =>
    h("p", h("b", `${cut(points, start, end)} · ${categoryName(category)}`), " ",
      source !== "rules" && [h("span.tag", t(source)), " "], advice, " ", h("small", article)));
}

function highlighted(review) {
  const points = [...review.text];
  const parts = [];
  let at = 0;
  for (const { start, end } of review.findings.toSorted((a, b) => a.start - b.start)) {
    if (end > at) parts.push(cut(points, at, start), h("mark", cut(points, Math.max(at, start), end)));
    at = Math.max(at, end);
  }
  return [parts, cut(points, at)];
}

const report = (review, note) => h("div.card.stack",
  h("p", h(review.verdict === "pass" ? "span.tag.good" : "span.tag.alert", t(review.verdict))),
  h("p.said", highlighted(review)),
  findings(review),
  review.verdict !== "pass" && review.rewrite && [h("h2", t("rewrite")), h("p.said", review.rewrite)],
  review.omitted.map((clause) => h("p", t("omitted", { clause }))),
  note && h("p", h("small", note)));
