import { action, api, button, fill, h, moment, paint, poll, staffName, words } from "../kit.js";
import { field } from "../ui/forms.js";

const t = words({
  title: ["员工", "Staff"],
  lead: ["每人一把密钥，可随时撤销。员工不能改价格和设置。", "One key each, revocable at any time. Staff can't change prices or settings."],
  name: ["姓名", "Name"],
  add: ["生成密钥", "Make a key"],
  made: ["{name} 的密钥，只显示这一次：", "The key for {name}, shown only now:"],
  revoke: ["撤销", "Revoke"],
  sure: ["撤销 {name} 的密钥？", "Revoke the key of {name}?"],
  journal: ["操作记录", "Who did what"],
  added_staff: ["添加了员工", "added"],
  revoked_staff: ["撤销了密钥", "revoked"],
  closed_ticket: ["办结了工单", "closed ticket"],
  reopened_ticket: ["重新打开了工单", "reopened ticket"],
  added_to_faq: ["加入了 FAQ", "added FAQ entry"],
  removed_from_faq: ["删除了 FAQ", "removed FAQ entry"],
  dismissed_question: ["忽略了问题", "dismissed question"],
  approved_line: ["批准了话术", "approved line"],
  rejected_line: ["弃用了话术", "rejected line"],
  resent_webhook: ["重发了事件", "resent event"],
  enabled_webhooks: ["恢复了推送", "resumed webhooks"],
});

export const title = t("title");
export const icon = "people";
export const group = "manage";
export const lead = t("lead");
export const merchantOnly = true;

export function show(root, signal) {
  const [name, made, list] = [h("input", { required: true, maxlength: 40 }), h("div.notice"), h("div.stack")];
  const onsubmit = action(async () => {
    const added = await api("/v1/staff", "POST", { name: name.value });
    fill(made, h("p", t("made", added)), h("code", added.key));
    name.value = "";
    await refresh();
  });
  const revoke = (member) =>
    confirm(t("sure", member)) && api(`/v1/staff/${encodeURIComponent(member.name)}`, "DELETE").then(refresh);
  const refresh = poll(signal, 10, async () => {
    const [members, journal] = await Promise.all([api("/v1/staff"), api("/v1/desk/journal")]);
    paint(list, [members, journal], () => [
      members.map((member) => h("div.card.bar",
        h("strong.grow", member.name), h("time", moment(member.since)), button(t("revoke"), () => revoke(member)))),
      journal.length > 0 && h("div.card.stack", h("h2", t("journal")), journal.map(({ at, by, did, subject }) =>
        h("div.pair", h("span", `${staffName(by)} ${t(did)} ${subject}`), h("time", moment(at))))),
    ]);
  });
  root.append(h("form.card.stack", { onsubmit },
    field(t("name"), name), h("div.bar", h("button.primary", t("add"))), made), list);
}
