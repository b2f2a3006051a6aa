import { action, api, button, h, staffName, tabs, toast, words } from "../../kit.js";
import { empty, live } from "../../ui/states.js";

const t = words({
  title: ["销冠话术", "Best lines"],
  lead: ["从聊天记录里学到的、买家反应好的话。批准后，AI 才会在相似的场合使用。", "What your sellers said that went down well. Once you approve a line, the assistant uses it in like situations."],
  none: ["这个场合还没有话术", "No lines for this situation yet"],
  noneNote: ["AI 客服现在用自带的说法。想让它学店里客服的话，请管理服务器的人导入过去的聊天记录，学到的话术会在这里等您批准。", "The assistant uses its own words for now. To teach it your sellers' best, ask whoever runs your server to import past chats. The lines will wait here for your approval."],
  haggling: ["砍价", "Haggling"],
  doubt: ["质疑商品", "Doubts"],
  delivery: ["问交期", "Delivery time"],
  return: ["久别再聊", "After silence"],
  opening: ["破冰", "Breaking the ice"],
  record: ["奏效 {good} 次 · 失败 {failed} 次 · 不明 {unclear} 次", "Worked {good} · failed {failed} · unclear {unclear}"],
  after: ["买家说：{cues}", "After: {cues}"],
  faults: ["批准前请改掉：{words}", "Edit out before approving: {words}"],
  line: ["话术", "The line"],
  approve: ["批准", "Approve"],
  save: ["保存", "Save"],
  reject: ["不用", "Reject"],
  withdraw: ["撤回", "Withdraw"],
  inUse: ["使用中 · {by} 批准", "In use · approved by {by}"],
  approved: ["已批准，即刻生效。", "Approved, and in use now."],
});

export const title = t("title");
export const icon = "quote";
export const group = "improve";
export const lead = t("lead");

const SITUATIONS = ["haggling", "doubt", "delivery", "return", "opening"];

export function show(root, signal, id) {
  const situation = SITUATIONS.includes(id) ? id : SITUATIONS[0];
  const list = h("div.stack");
  root.append(tabs("scripts", SITUATIONS, situation, t), list);
  live(list, signal, 86_400, () => api(`/v1/desk/lines?situation=${situation}`), (lines) =>
    lines.length ? lines.map(card) : empty(t("none"), t("noneNote"), { icon: "quote" }));
}

function card(line) {
  const decide = (decision) => api(`/v1/desk/lines/${line.id}`, "PUT", decision);
  const inUse = line.state === "approved";
  const text = h("textarea", { rows: 2, maxlength: 300, required: true, "aria-label": t("line") }, line.text);
  const onsubmit = action(async () => {
    element.replaceWith(card(await decide({ state: "approved", text: text.value })));
    toast(t("approved"));
  });
  const faults = [...new Set(line.faults.map((fault) => fault.words))].join(" · ");
  const element = h("form.card.stack", { onsubmit },
    h("div.bar", h("strong.grow", t("record", line)), inUse && h("span.tag", t("inUse", { by: staffName(line.by) }))),
    line.cues.length > 0 && h("small", t("after", { cues: line.cues.join(" / ") })),
    text,
    faults && h("div.notice", t("faults", { words: faults })),
    h("div.bar", h("button.primary", t(inUse ? "save" : "approve")),
      button(t(inUse ? "withdraw" : "reject"), () => decide({ state: "rejected" }).then(() => element.remove()), ".quiet")));
  return element;
}
