// A sound and a desktop notification when somebody begins to wait, on whichever page is open.
import { api, button, desk, h, shopperName, words } from "../../kit.js";
import { ask } from "../../ui/dialogs.js";
import { checkbox, field, wrong } from "../../ui/forms.js";
import { glyph } from "../../ui/icons.js";

const t = words({
  alerts: ["提醒", "Alerts"],
  lead: ["有顾客等您回复，或等人接入时提醒。只对这个浏览器生效，工作台要保持打开。", "For when a shopper waits for you, or for anybody. They apply in this browser, while the desk is open."],
  sound: ["播放提示音", "Play a sound"],
  desktop: ["显示桌面通知", "Show a desktop notification"],
  blocked: ["浏览器不允许通知。请在地址栏的网站设置里允许，并通过 HTTPS 访问。", "The browser does not allow notifications. Allow them in its site settings, and use HTTPS."],
  waiting: ["{name} 在等回复", "{name} is waiting"],
});

const KEY = "desk.alerts";
const wanted = () => ({ sound: true, desktop: false, ...JSON.parse(localStorage.getItem(KEY)) });

export const alertsButton = () => {
  const element = button(glyph("bell"), choose, ".quiet");
  element.ariaLabel = element.title = t("alerts");
  return element;
};

function choose() {
  const submit = async (chosen) => {
    if (chosen.desktop && (await window.Notification?.requestPermission()) !== "granted") throw wrong("desktop", t("blocked"));
    localStorage.setItem(KEY, JSON.stringify(chosen));
    if (chosen.sound) chime();
  };
  return ask({ title: t("alerts"), submit }, h("p.soft", t("lead")),
    Object.entries(wanted()).map(([name, on]) => field(t(name), checkbox(name, on))));
}

let audio;

function chime() {
  if (navigator.userActivation?.hasBeenActive === false) return; // the browser would not play it
  audio ??= new AudioContext();
  [660, 880].forEach((frequency, at) => {
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    const start = audio.currentTime + at * 0.14;
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

function notify({ id, buyer_id, excerpt }) {
  const notice = new Notification(t("waiting", { name: shopperName(buyer_id, id) }), { body: excerpt, tag: id });
  notice.onclick = () => {
    window.focus();
    location.hash = `inbox/${id}`;
  };
}

let seen; // each waiting conversation, with the time of its last message

addEventListener("overview", async () => {
  const { sound, desktop } = wanted();
  if (!sound && !desktop) return (seen = undefined);
  const rows = desk.counts.inbox ? await api("/v1/console/inbox/alerts").catch(() => null) : [];
  if (!rows) return;
  const news = seen ? rows.filter((row) => seen.get(row.id) !== row.at) : [];
  seen ??= new Map();
  rows.forEach((row) => seen.set(row.id, row.at));
  if (sound && news.length) chime();
  if (desktop && window.Notification?.permission === "granted") news.slice(0, 3).forEach(notify);
});
