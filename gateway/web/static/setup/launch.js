// The last step, once the shop's own server has taken over: a chat, a test order and the widget's tag.
import { api, button, desk, fill, h, money, toast, words } from "../desk/kit.js";
import { widgetTag } from "../desk/pages/settings/sections.js";
import { section } from "../desk/pages/shop/draft.js";
import { copyable } from "../desk/ui/copyable.js";
import { confirmed } from "../desk/ui/dialogs.js";
import { failed, loading } from "../desk/ui/states.js";

const t = words({
  starting: ["店铺正在启动…", "Your shop is starting…"],
  silent: ["店铺还没有启动。原因写在终端里。", "The shop has not started. The terminal says why."],
  key: ["保存您的店主密钥", "Keep your owner's key"],
  keyNote: ["登录工作台要用它。不要给别人；员工可以有自己的密钥。", "It signs you in to the console. Keep it secret; staff get keys of their own."],
  chat: ["像顾客一样试一试", "Try it as a shopper"],
  chatNote: ["问一个商品多少钱、几天能到、怎么退货。", "Ask what a product costs, when it arrives, or how to return it."],
  testNote: ["在报价上点结账，就会下一个测试订单，不收钱。", "Check out from a quote to place a test order. Nothing is charged."],
  open: ["打开聊天", "Open the chat"],
  test: ["下测试订单", "Place a test order"],
  testing: ["合计 {total}。不会收钱，但会像真订单一样占用库存，直到取消或过期。", "The total is {total}. Nothing is charged, but it holds stock like a real order until it is cancelled or lapses."],
  placed: ["测试订单 {id} 已下单，合计 {total}。", "Test order {id} was placed, for {total}."],
  cancel: ["取消订单", "Cancel it"],
  cancelled: ["测试订单已取消，库存已退回。", "The test order is cancelled, and its stock is back."],
  snippet: ["WordPress 代码片段要用的 secret：", "The secret for the WordPress snippet:"],
  next: ["接下来", "Next"],
  nextNote: ["店铺保存在文件夹“{folder}”里。以后用同一条命令启动。", "Your shop is kept in the folder “{folder}”. The same command starts it again."],
  console: ["进入工作台", "Open the console"],
  offer: ["新建优惠", "Add an offer"],
  answer: ["添加回答", "Add an answer"],
});

const ATTEMPTS = 240;

async function started() {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const overview = await api("/v1/desk").catch(() => null);
    if (overview) return Object.assign(desk, overview);
    await new Promise((done) => setTimeout(done, 500));
  }
  throw new Error(t("silent"));
}

async function placeTestOrder(quote, outcome) {
  if (!(await confirmed(t("test"), t("testing", { total: money(quote.total) }), t("test")))) return;
  const { token } = await api(`/v1/quotes/${quote.id}`);
  const id = `TEST-${quote.id.slice(-8)}`;
  const order = await api("/v1/orders", "POST", { order_id: id, quote_token: token });
  const cancel = () => api(`/v1/orders/${id}`, "PUT", { status: "cancelled" }).then(() => fill(outcome, h("p.notice.info", t("cancelled"))));
  const said = t("placed", { id, total: money(order.total) });
  fill(outcome, h("div.notice.good.bar", h("span.grow", said), button(t("cancel"), cancel, ".small")));
  toast(said);
}

function running({ merchant_key, folder, public_url, snippet_secret, connected }) {
  const outcome = h("div.stack", { role: "status" });
  const onload = () => matchMedia("(min-width: 1100px)").matches && window.Zhanggui.open();
  document.body.append(h("script", { src: "/widget.js", "data-checkout": !connected && "host", onload }));
  if (!connected) {
    addEventListener("zhanggui:checkout", (event) => {
      event.preventDefault();
      if (!document.querySelector("dialog")) placeTestOrder(event.detail, outcome).catch((error) => toast(error.message));
    });
  }
  const link = (page, name, kind = "") => h(`a.button${kind}`, { href: `/desk${page}` }, t(name));
  return [
    section(t("key"), t("keyNote"), copyable(merchant_key)),
    section(t("chat"), `${t("chatNote")} ${connected ? "" : t("testNote")}`, outcome, h("div", button(t("open"), () => window.Zhanggui.open()))),
    widgetTag(public_url, snippet_secret && [h("small", t("snippet")), copyable(snippet_secret)]),
    section(t("next"), t("nextNote", { folder }), h("div.bar", link("", "console", ".primary"), link("#offers/", "offer"), link("#knowledge", "answer"))),
  ];
}

export function launch(created) {
  const element = h("div.stack");
  const wait = () => {
    fill(element, h("p.notice.info", { role: "status" }, t("starting")), loading());
    started().then(() => fill(element, running(created)), (error) => fill(element, failed(error, wait)));
  };
  wait();
  return element;
}
