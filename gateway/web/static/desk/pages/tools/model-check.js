// The check of the model's connection, for Home and Experiments.
import { button, desk, fill, h, language, request, tag, words } from "../../kit.js";
import { dialog } from "../../ui/dialogs.js";
import { failed, loading } from "../../ui/states.js";

const t = words({
  check: ["检查模型连接", "Check the model's connection"],
  working: ["正在请模型读一条消息、写一句报价，最多要一分钟。", "The model is reading one message and wording one price. It can take a minute."],
  none: ["还没有接入模型，店铺照常营业。想接入的话，请把这三项设置交给管理服务器的人：", "No model is set, and the shop works without one. To add one, whoever runs your server needs these three settings:"],
  reading: ["读懂消息", "Reading a message"],
  pitch: ["撰写报价", "Wording a price"],
  works: ["正常", "Works"],
  fails: ["失败", "Fails"],
});

// The server words its findings in English. These are their causes for Chinese readers.
const CHINESE = {
  401: "密钥被拒绝，请检查 OPENAI_API_KEY。",
  402: "账户余额不足，请到服务商处充值。",
  403: "这把密钥没有权限，请检查它的地区和可用模型。",
  404: "找不到这个模型或地址，请检查 ZHANGGUI_MODEL 和 OPENAI_BASE_URL（通常以 /v1 结尾）。",
  denied: "密钥无法发送，请重新复制 OPENAI_API_KEY。",
  unreachable: "连不上模型服务，请确认它在运行，并检查 OPENAI_BASE_URL。",
  throttled: "服务商在限流，请检查配额或稍后再试。",
  error: "模型服务出错，请稍后再试。",
  rejected: "请求被拒绝，请检查 ZHANGGUI_MODEL 和 ZHANGGUI_MODEL_EXTRA_BODY。",
  malformed: "返回的内容不像 OpenAI 兼容接口，请检查 OPENAI_BASE_URL。",
  blank: "模型的回复是空的，请重试，或关闭思考模式。",
  cut_short: "回复被截断了，请换更强的模型，或加大上下文。",
  deadline: "没有等到回复，请检查服务负载，或换更快的模型。",
  busy: "并发数不够，请调高 ZHANGGUI_MODEL_CONCURRENCY。",
  token_cap: "每日 token 额度不够一次调用，请调高。",
  weak: "模型的回复不合要求，请换更强的模型。",
  slow: "模型太慢，请关闭思考模式，或换更快的模型。",
  guard: "模型写的话没有通过事实检查，顾客会收到模板回复。",
};

export const fallbackName = words({
  guard: ["草稿没通过检查", "Draft failed a check"],
  deadline: ["超时", "Too slow"],
  stalled: ["模型没有响应", "Not responding"],
  breaker_open: ["连续失败后暂停", "Paused after failures"],
  unreachable: ["连不上", "Unreachable"],
  denied: ["密钥被拒绝", "Key refused"],
  throttled: ["被限流", "Rate limited"],
  busy: ["并发已满", "Too many at once"],
  token_cap: ["额度用完", "Out of tokens"],
  error: ["模型服务出错", "Server error"],
  rejected: ["请求被拒绝", "Request refused"],
  malformed: ["回复格式不对", "Malformed reply"],
  blank: ["回复为空", "Empty reply"],
  cut_short: ["回复被截断", "Reply cut off"],
  unfounded: ["理解与消息不符", "Reading did not fit"],
  agent_error: ["程序出错", "Internal error"],
});

function finding([task, { works, summary, advice, cause }]) {
  const chinese = language === "zh" && CHINESE[cause];
  return h("div.item",
    h("p.pair", h("strong", t(task)), tag(t(works ? "works" : "fails"), works ? "good" : "alert")),
    chinese && h("p", chinese),
    h(language === "zh" ? "small" : "p", `${summary[0].toUpperCase()}${summary.slice(1)}. ${chinese ? "" : advice}`));
}

async function check(body) {
  fill(body, h("p.soft", t("working")), loading());
  try {
    const results = Object.entries(await (await request("/v1/console/model/checks", { method: "POST" })).json());
    fill(body, results.length ? results.map(finding) : [h("p", t("none")), h("code.said", "ZHANGGUI_MODEL=\nOPENAI_BASE_URL=\nOPENAI_API_KEY=")]);
  } catch (error) {
    fill(body, failed(error, () => check(body)));
  }
}

export const modelCheck = () => desk.merchant && h("div.bar", button(t("check"), () => {
  const body = h("div.stack", { role: "status" });
  dialog({ title: t("check") }, body);
  return check(body);
}));
