import { api, button, desk, h, moment, paint, tag, toast, words } from "../../kit.js";
import { empty, watch } from "../../ui/states.js";

const t = words({
  title: ["事件推送", "Webhooks"],
  lead: ["没能送到您系统的事件。失败后会自动重试约三天。", "Events that didn't reach your systems. Each is retried for about three days."],
  off: ["事件推送没有开启", "Webhooks are off"],
  offNote: ["只有想把订单、工单同步到自己的系统时才需要。需要的话，请您的开发人员开启。", "You need this only to feed orders and tickets to your own systems. Your developer can turn it on."],
  none: ["没有失败的推送", "No failures"],
  gone: ["接收方返回了 410，推送已停止。", "The endpoint answered 410, so sending has stopped."],
  enable: ["恢复推送", "Resume"],
  resend: ["立即重发", "Send again"],
  retrying: ["重试中", "Retrying"],
  given_up: ["已放弃", "Given up"],
  delivered: ["已送达", "Delivered"],
  timeout: ["超时", "Timed out"],
  unreachable: ["连接不上", "Unreachable"],
  disabled: ["推送已停止", "Sending is stopped"],
  attempts: ["已试 {attempts} 次", "Attempts: {attempts}"],
});

export const title = t("title");
export const icon = "plug";
export const group = "manage";
export const lead = t("lead");

const causeName = (cause) => t(cause, {}, `HTTP ${cause}`);

export function show(root, signal) {
  const path = "/v1/desk/webhooks";
  const resend = async (id) => {
    const { state, cause } = await api(`${path}/${id}/resend`, "POST");
    toast(cause ? causeName(cause) : t(state));
    await refresh();
  };
  const card = ({ event, state, cause, attempts, at }) => h("article", { "data-key": event.id },
    h("div.grow", h("strong", event.type), " ", tag(t(state), state === "retrying" ? "warn" : "alert"),
      h("p", h("small", [causeName(cause), t("attempts", { attempts }), moment(at)].join(" · ")))),
    button(t("resend"), () => resend(event.id), ".small"));
  const refresh = watch(root, signal, 5, async () => {
    const found = await api(path);
    paint(root, found, () => [
      found.disabled && h("div.notice.bar", h("span.grow", t("gone")),
        desk.merchant && button(t("enable"), () => api(`${path}/enable`, "POST").then(refresh))),
      found.failures.length > 0 && h("div.card.entries", found.failures.map(card)),
      !found.failures.length && (found.configured ? empty(t("none"), "", { icon: "check" }) : empty(t("off"), t("offNote"), { icon: "plug" })),
    ]);
  });
}
