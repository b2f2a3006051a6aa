import { api, button, desk, h, moment, staffName, words } from "../kit.js";
import { copyable } from "../ui/copyable.js";
import { ask, confirmed, dialog } from "../ui/dialogs.js";
import { field, input, wrong } from "../ui/forms.js";
import { live } from "../ui/states.js";
import { table } from "../ui/tables.js";

const t = words({
  title: ["员工", "Staff"],
  lead: ["每人一把密钥，可随时撤销。员工不能改价格和设置。", "One key each, revocable at any time. Staff can't change prices or settings."],
  name: ["姓名", "Name"],
  nameHint: ["用于操作记录，顾客看不到。", "For the records. Shoppers never see it."],
  shown: ["顾客看到的名字", "Name shown to shoppers"],
  shownHint: ["留空则只显示“客服”。", "Leave it empty, and they see only “Staff”."],
  unnamed: ["不显示", "None"],
  since: ["加入时间", "Added"],
  edit: ["改名字", "Rename"],
  new: ["添加员工", "Add a person"],
  add: ["生成密钥", "Make a key"],
  signIn: ["对方在 {address} 用它登录。", "They sign in with it at {address}."],
  made: ["{name} 的密钥，只显示这一次", "The key for {name}, shown only now"],
  revoke: ["撤销", "Revoke"],
  sure: ["撤销 {name} 的密钥？", "Revoke the key of {name}?"],
  sureNote: ["密钥立即失效，对方手上的会话会回到队列。", "It stops working at once, and their conversations go back in the queue."],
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
  saved_reply: ["保存了常用回复", "saved the reply"],
  removed_reply: ["删除了常用回复", "deleted the saved reply"],
  resent_webhook: ["重发了事件", "resent event"],
  enabled_webhooks: ["恢复了推送", "resumed webhooks"],
});

export const title = t("title");
export const icon = "people";
export const group = "manage";
export const lead = t("lead");
export const merchantOnly = true;

const shownField = (value) => field(t("shown"), input("display_name", value, { maxlength: 40 }), t("shownHint"));
const setShown = (name, shown) => api(`/v1/console/team/${encodeURIComponent(name)}`, "PUT", { display_name: shown || null });

async function add() {
  const submit = async ({ name, display_name }) => {
    const added = await api("/v1/staff", "POST", { name }).catch((error) => {
      throw error.kind === "name-taken" ? wrong("name", error.message) : error;
    });
    await setShown(added.name, display_name).catch(() => {}); // the key must be shown whatever happens
    return added;
  };
  const added = await ask({ title: t("new"), label: t("add"), submit },
    field(t("name"), input("name", "", { required: true, maxlength: 40 }), t("nameHint")), shownField(""));
  if (!added) return;
  const key = copyable(added.key);
  dialog({ title: t("made", added) }, key, h("p.soft", t("signIn", { address: `${location.origin}/desk` })));
  key.querySelector("button").focus(); // so that a second Enter does not close it unread
}

export function show(root, signal) {
  const rename = ({ name, display_name }) =>
    ask({ title: staffName(name), submit: (typed) => setShown(name, typed.display_name) }, shownField(display_name)).then(refresh);
  const revoke = async (member) => {
    if (await confirmed(t("sure", member), t("sureNote"), t("revoke"))) await api(`/v1/staff/${encodeURIComponent(member.name)}`, "DELETE");
    await refresh();
  };
  const columns = [
    { label: t("name"), cell: ({ name }) => h("strong", staffName(name)) },
    { label: t("shown"), cell: ({ display_name }) => display_name ?? h("span.soft", t("unnamed")) },
    { label: t("since"), cell: ({ since }) => since && moment(since) },
    { label: "", obvious: true, cell: (member) => h("div.bar.end", button(t("edit"), () => rename(member), ".small"),
      member.name !== desk.name && button(t("revoke"), () => revoke(member), ".small.danger")) },
  ];
  const list = h("div.stack");
  root.append(h("div.bar", button(t("new"), () => add().then(refresh), ".primary")), list);
  const refresh = live(list, signal, 10, () => Promise.all([api("/v1/console/team"), api("/v1/desk/journal")]), ([team, journal]) => [
    table(columns, team.map((member) => ({ id: member.name, ...member }))),
    journal.length > 0 && h("section.card.stack", h("h2", t("journal")), journal.map(({ at, by, did, subject }) =>
      h("div.pair", h("span", `${staffName(by)} ${t(did)} ${subject}`), h("time", moment(at))))),
  ]);
}
