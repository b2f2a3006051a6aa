// The form that starts an experiment.
import { api, button, h, words } from "../../kit.js";
import { ask } from "../../ui/dialogs.js";
import { field, input, select, wrong } from "../../ui/forms.js";

const t = words({
  title: ["开始实验", "Start an experiment"],
  start: ["开始", "Start"],
  key: ["名称", "Name"],
  badKey: ["名称请用文字、数字、空格或短横线。", "Use letters, digits, spaces and hyphens."],
  taken: ["已经有同名的实验了，请换一个名称。", "An experiment has had this name. Choose another."],
  coverage: ["参加的买家比例（%）", "Share of buyers (%)"],
  replaces: ["同时只能进行一个实验。开始后，「{key}」会停止，且不能恢复。", "One runs at a time. Starting this stops “{key}” for good."],
  control: ["对照组", "The control"],
  arm: ["实验组 {n}", "Variant {n}"],
  name: ["组名", "Called"],
  usual: ["现在这样", "As today"],
  kind: ["由谁回答", "Answered by"],
  team: ["AI 客服", "The assistant"],
  templates: ["AI 客服，不用模型", "The assistant, with no model"],
  external: ["我原来的机器人", "My existing bot"],
  externalNote: ["用原来的机器人做对比，需要开发人员在网站上分流并上报订单。", "To compare your existing bot, a developer must route buyers to it and report its orders."],
  tone: ["语气", "Tone"],
  shops: ["店铺的语气", "The shop's own"],
  warm: ["亲切", "Warm"],
  plain: ["简洁", "Plain"],
  lively: ["活泼", "Lively"],
  model: ["换用模型（可不填）", "Another model (optional)"],
  more: ["再加一组", "Add a variant"],
  remove: ["去掉这组", "Remove"],
  sameName: ["每组的名字要不一样。", "Give each a name of its own."],
  alike: ["这一组和前面的一组完全一样，比不出差别。", "This is the same as an earlier one, so there is nothing to compare."],
});

const MAX_ARMS = 8;

/** Resolves to the key of the experiment that was started, if one was. */
export async function startExperiment() {
  const [earlier, model] = await Promise.all([api("/v1/experiments"), api("/v1/console/model")]);
  const running = earlier.find((each) => !each.stopped_at);
  const arms = h("div.stack");
  const options = (...names) => names.map((each) => [each, t(each)]);
  let made = 0;

  function addArm(name, tone) {
    const n = made++;
    const kind = select(`${n}.kind`, model ? options("team", "templates", "external") : options("team", "external"));
    const tones = select(`${n}.tone`, [["", t("shops")], ...options("warm", "plain", "lively")], tone);
    const [other, note] = [input(`${n}.model`, "", { maxlength: 255, placeholder: model }), h("small", { hidden: true }, t("externalNote"))];
    const onchange = () => {
      [tones.disabled, other.disabled, note.hidden] = [kind.value === "external", kind.value !== "team", kind.value !== "external"];
    };
    const remove = () => {
      element.remove();
      more.hidden = false;
    };
    const element = h("section.item.stack", { "data-n": n, onchange },
      h("div.pair", h("strong", n ? t("arm", { n }) : t("control")), n > 1 && button(t("remove"), remove, ".quiet.small")),
      h("div.fields", field(t("name"), input(`${n}.name`, name, { required: true, maxlength: 64 })),
        field(t("kind"), kind), field(t("tone"), tones), model && field(t("model"), other)), note);
    arms.append(element);
    more.hidden = arms.children.length >= MAX_ARMS;
  }

  async function submit(typed) {
    const key = typed.key.replace(/\s+/g, "-");
    if (!/^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u.test(key)) throw wrong("key", t("badKey"));
    if (earlier.some((each) => each.key === key)) throw wrong("key", t("taken"));
    const chosen = [];
    for (const { dataset: { n } } of arms.children) {
      const arm = Object.fromEntries(["name", "kind", "tone", "model"].map((name) => [name, typed[`${n}.${name}`] || null]));
      if (chosen.some((each) => each.name === arm.name)) throw wrong(`${n}.name`, t("sameName"));
      if (chosen.some((each) => ["kind", "tone", "model"].every((name) => each[name] === arm[name]))) throw wrong(`${n}.tone`, t("alike"));
      chosen.push(arm);
    }
    await api(`/v1/experiments/${encodeURIComponent(key)}`, "PUT", { arms: chosen, coverage: typed.coverage / 100 }).catch((error) => {
      throw error.status === 409 ? wrong("key", t("taken")) : error;
    });
    return key;
  }

  const more = button(t("more"), () => addArm("", ""));
  addArm(t("usual"), "");
  addArm(t("lively"), "lively");
  return ask({ title: t("title"), label: t("start"), wide: true, submit },
    running && h("p.notice", t("replaces", running)),
    h("div.fields", field(t("key"), input("key", "", { required: true, maxlength: 64 })),
      field(t("coverage"), input("coverage", 100, { type: "number", min: 1, max: 100, required: true }))),
    arms, h("div.bar", more));
}
