import { action, api, button, fill, h, latest, moment, paint, poll, toast, words } from "../kit.js";
import { field } from "../ui/forms.js";
import { empty } from "../ui/states.js";
import { check, findings } from "./tools/checker.js";

const t = words({
  title: ["未答问题", "Unanswered"],
  lead: ["AI 答不上来的问题，问得多的排在前面。答一次，以后它就会了。", "What the assistant couldn't answer, most asked first. Answer once, and it knows."],
  none: ["没有未答的问题", "Nothing unanswered"],
  asked: ["{count} 人问过", "Asked by {count}"],
  add: ["加入 FAQ", "Add to FAQ"],
  dismiss: ["忽略", "Dismiss"],
  questions: ["问法（每行一种）", "Ways to ask it, one a line"],
  answer: ["回答（对全店商品生效）", "The answer, which holds for the whole shop"],
  cancel: ["取消", "Cancel"],
  save: ["保存", "Save"],
  saved: ["已加入 FAQ。", "Added to the FAQ."],
});

export const title = t("title");
export const icon = "help";
export const group = "shop";
export const lead = t("lead");

export function show(root, signal) {
  poll(signal, 3, async () => {
    const groups = await api("/v1/desk/questions");
    if (root.querySelector("form")) return; // somebody is writing an answer
    paint(root, groups, () => (groups.length ? groups.map(card) : empty(t("none"))));
  });
}

function card({ id, count, last_at, wordings, products }) {
  const path = `/v1/desk/questions/${id}`;
  const foot = h("div.bar",
    h("time.grow", moment(last_at)),
    button(t("dismiss"), () => api(path, "DELETE").then(() => element.remove()), ".quiet"),
    button(t("add"), () => {
      foot.replaceWith(form(path, wordings, element, foot));
      element.querySelector("[name=answer]").focus();
    }));
  const element = h("article.card.stack",
    h("div.bar", h("strong.grow", wordings[0]), h("span.tag.alert", t("asked", { count }))),
    h("small", [...wordings.slice(1), ...products].join(" · ")), foot);
  return element;
}

function form(path, wordings, element, foot) {
  const questions = h("textarea", { rows: 3, required: true }, wordings.join("\n"));
  const warning = h("div.notice", { role: "status" });
  const oninput = latest(() => check(answer.value), (review) => fill(warning, findings(review)));
  const answer = h("textarea", { name: "answer", rows: 3, maxlength: 2000, required: true, oninput });
  const onsubmit = action(async () => {
    const asked = questions.value.split("\n").filter((line) => line.trim());
    await api(`${path}/answer`, "PUT", { questions: asked, answer: answer.value });
    element.remove();
    toast(t("saved"));
  });
  const cancel = button(t("cancel"), () => element.querySelector("form").replaceWith(foot), ".quiet");
  return h("form.stack", { onsubmit }, field(t("questions"), questions), field(t("answer"), answer),
    warning, h("div.bar", h("button.primary", t("save")), cancel));
}
