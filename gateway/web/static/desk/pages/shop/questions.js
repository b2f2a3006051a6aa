import { api, button, h, moment, tag, words } from "../../kit.js";
import { empty, live } from "../../ui/states.js";
import { editAnswer } from "./knowledge.js";
import { Edit } from "./saving.js";

const t = words({
  title: ["未答问题", "Unanswered"],
  lead: ["AI 答不上来的问题，问得多的排在前面。答一次，以后它就会了。", "What the assistant couldn't answer, most asked first. Answer once, and it knows."],
  none: ["没有未答的问题", "Nothing unanswered"],
  noneNote: ["AI 客服答不上来的问题会在这里保留 30 天。", "Questions that the assistant can't answer are kept here for 30 days."],
  asked: ["{count} 人问过", "Asked by {count}"],
  add: ["写回答", "Write an answer"],
  dismiss: ["忽略", "Dismiss"],
});

export const title = t("title");
export const icon = "help";
export const group = "shop";
export const lead = t("lead");

export function show(root, signal) {
  const card = ({ id, count, last_at, wordings, products, product_ids }) => {
    const dismiss = () => api(`/v1/desk/questions/${id}`, "DELETE").then(refresh);
    const start = { questions: wordings, ...(product_ids.length > 0 && { products: product_ids }) };
    const answer = async () => (await editAnswer(new Edit("answer", `desk-${id}`, null, { start }))) && dismiss();
    return h("article.card.stack", { "data-key": id },
      h("div.bar", h("strong.grow", wordings[0]), tag(t("asked", { count }), "warn")),
      h("small", [...wordings.slice(1), ...products].join(" · ")),
      h("div.bar", h("time.grow", moment(last_at)), button(t("dismiss"), dismiss, ".quiet"), button(t("add"), answer, ".primary")));
  };
  const refresh = live(root, signal, 3, () => api("/v1/desk/questions"), (groups) =>
    (groups.length ? groups.map(card) : empty(t("none"), t("noneNote"), { icon })));
}
