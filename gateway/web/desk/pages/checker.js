import { api, field, fill, h, latest, words } from "../kit.js";

const t = words({
  title: ["文案检查", "Copy checker"],
  lead: ["发布之前，查一查有没有广告法风险。结果仅供参考，不是法律意见。", "Look for advertising-law risks before you publish. This is not legal advice."],
  copy: ["文案", "Your copy"],
  pass: ["未发现风险", "No risk found"],
  needs_evidence: ["需要证据", "Needs evidence"],
  block: ["不宜发布", "Don't publish"],
  rewrite: ["可以改成", "A rewrite that passes"],
});

export const categoryName = words({
  absolute: ["绝对化用语", "Absolute claim"],
  authority: ["借用权威", "Borrowed authority"],
  data: ["数据引用", "Unsourced figure"],
  disparagement: ["贬低同行", "Disparagement"],
  education: ["教育承诺", "Education promise"],
  false_promise: ["虚假承诺", "False promise"],
  investment: ["收益承诺", "Promised returns"],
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
export const lead = t("lead");
export const check = (text) => api("/v1/desk/checks", "POST", { text });

export function show(root) {
  const result = h("div.stack", { role: "status" });
  const oninput = latest(() => check(text.value), (review) => fill(result, review.text && report(review)));
  const text = h("textarea", { rows: 6, maxlength: 20000, oninput });
  root.append(h("div.card", field(t("copy"), text)), result);
}

// Findings count code points, where a string's own indexes count UTF-16 units.
const cut = (points, start, end) => points.slice(start, end).join("");

export function findings(review) {
  const points = [...review.text];
  return review.findings.map(({ start, end, category, article, advice }) =>
    h("p", h("b", `${cut(points, start, end)} · ${categoryName(category)}`), " ", advice, " ", h("small", article)));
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

const report = (review) => h("div.card.stack",
  h("p", h(review.verdict === "pass" ? "span.tag.good" : "span.tag.alert", t(review.verdict))),
  h("p.said", highlighted(review)),
  findings(review),
  review.verdict !== "pass" && review.rewrite && [h("h2", t("rewrite")), h("p.said", review.rewrite)]);
