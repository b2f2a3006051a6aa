// A chat as any buyer at any date, which touches nothing, and the tests saved from such chats.
import { action, api, button, desk, download, fill, h, latest, newId, styles, tabs, tag, toast, words } from "../../kit.js";
import { confirmed } from "../../ui/dialogs.js";
import { checkbox, field, input, select, showErrors, values } from "../../ui/forms.js";
import { empty, live } from "../../ui/states.js";
import { said } from "../inbox/conversation.js";
import { why } from "../inbox/why.js";
import { reasonName } from "../tickets.js";

await styles(import.meta.url);

const t = words({
  title: ["试一试", "Try it"],
  lead: ["当一回顾客。不占库存和优惠券，不进会话列表，也不计入统计。", "Be a shopper. It uses no stock or coupon, and stays out of the inbox and the figures."],
  chat: ["对话", "Chat"],
  tests: ["已保存的测试", "Saved tests"],
  setup: ["身份、页面和时间", "Who, where and when"],
  who: ["身份", "You are"],
  guest: ["未登录的访客", "A guest"],
  member: ["已登录的新顾客", "A new buyer, signed in"],
  known: ["某位老顾客", "One of your buyers"],
  buyer: ["顾客 ID", "Buyer id"],
  buyerHint: ["会用到对方真实的标签和订单。", "Their real tags and orders are used."],
  product: ["所在的商品页", "On the page of"],
  anywhere: ["不在商品页", "No product"],
  unknownProduct: ["请从列表里选一件商品，或者留空。", "Choose a product from the list, or leave this empty."],
  at: ["时间", "Date and time"],
  atHint: ["留空就是现在。可以提前试大促。", "Empty means now. Try a sale before it starts."],
  restarts: ["改动这些会重新开始对话。", "Changing these starts a new chat."],
  write: ["像顾客一样提问", "Write as a shopper would"],
  send: ["发送", "Send"],
  typing: ["正在回复…", "Replying…"],
  again: ["重新开始", "Start again"],
  save: ["存为测试", "Save as a test"],
  saved: ["已存为测试。", "Saved as a test."],
  begin: ["问点什么吧", "Ask something"],
  beginNote: ["回答不对的话，点开“为什么这样回答”，去改它依据的资料。", "If a reply is wrong, “Why this answer” leads to the fact to mend."],
  starters: ["有什么推荐|有什么优惠|运费多少|可以退货吗", "What do you sell?|Any offers?|How much is shipping?|Can I return things?"],
  handoff: ["这时会转给人工（{reason}），AI 不再回答。", "Staff would take over here ({reason}), and the assistant would stay silent."],
  silent: ["会话已转给人工，AI 不再回答。请重新开始。", "Staff would have this conversation now. Start again to go on."],
  ended: ["这段对话已过期或太长，请重新开始。", "This chat has expired or is too long. Start again."],
  full: ["测试已满，请先删除一些。", "No more tests fit. Delete some first."],
  noTests: ["还没有保存的测试", "No saved tests yet"],
  noTestsNote: ["把一段满意的对话存为测试。以后改了价格或资料，一键就能知道回答有没有变。", "Save a good chat. After changing prices or answers, one click tells you if it still goes the same way."],
  run: ["全部运行", "Run all"],
  download: ["下载 tests.yaml", "Download tests.yaml"],
  passed: ["通过", "Passed"],
  failed: ["有变化", "Changed"],
  messages: ["{n} 条消息", "Messages: {n}"],
  remove: ["删除", "Delete"],
  sure: ["删除这个测试？", "Delete this test?"],
  differs: ["{what}：原来是 {expected}，现在是 {got}", "{what}: was {expected}, is now {got}"],
  lacks: ["回答里不再有{words}", "The reply no longer has {words}"],
});

const aspect = words({
  intent: ["理解", "Intent"],
  total: ["总价", "Total"],
  priced: ["是否报价", "Priced"],
  cards: ["商品卡片", "Cards"],
  cart: ["购物车", "Cart"],
  handoff: ["是否转人工", "Handoff"],
});

export const title = t("title");
export const lead = t("lead");
export const icon = "play";
export const group = "improve";

let trying; // kept while a fact is mended on another page

export function show(root, signal, tab) {
  const body = h("div.stack");
  root.append(tabs("try", ["chat", "tests"], tab === "tests" ? tab : "chat", t), body);
  if (tab === "tests") return savedTests(body, signal);
  body.append((trying ??= trial()));
  trying.querySelector(".log").scrollTop = 1e9;
}

/** The form that says who is trying, and a function that reads it. */
function setupForm(onchange) {
  const known = new Map(); // the ids of the products that have been offered, by what the list shows
  const offered = h("datalist", { id: "trial-products" });
  const find = latest(() => api(`/v1/desk/products?${new URLSearchParams({ q: product.value })}`), (found) =>
    fill(offered, found.map(({ id, title }) => {
      const value = (known.get(title) ?? id) === id ? title : `${title} ${id}`;
      known.set(value, id).set(id, id);
      return h("option", { value });
    })));
  const product = input("product", "", { list: offered.id, maxlength: 255, placeholder: t("anywhere"), oninput: find, onfocus: find });
  const who = select("who", ["guest", "member", "known"].map((each) => [each, t(each)]));
  const buyer = h("fieldset", field(t("buyer"), input("buyer", "", { required: true, maxlength: 255 }), t("buyerHint")));
  const tags = h("fieldset.stack", Object.entries(desk.buyer_tags).map(([value, name]) => field(name, checkbox("", false, { value }))));
  const adapt = () => {
    buyer.hidden = buyer.disabled = who.value !== "known";
    tags.hidden = who.value !== "member";
  };
  const element = h("details.card", { open: innerWidth > 1000, onchange: () => (adapt(), onchange()) },
    h("summary", h("b", t("setup"))),
    h("div.stack", h("small", t("restarts")), field(t("who"), who), buyer, tags, field(t("product"), product), offered,
      field(t("at"), input("at", "", { type: "datetime-local", min: "2000-01-01T00:00", max: "2099-12-31T00:00" }), t("atHint"))));
  adapt();
  const read = () => {
    const typed = values(element);
    const ticked = [...tags.querySelectorAll(":checked")].map((box) => box.value);
    const matches = [...offered.children].map((option) => known.get(option.value));
    const id = typed.product && (known.get(typed.product) ?? (matches.length === 1 && matches[0]));
    if (typed.product && !id) throw { errors: [{ field: "product", message: t("unknownProduct") }] };
    return { product: id || null, buyer: typed.buyer ?? null, tags: typed.who === "member" ? ticked : null, at: typed.at || null };
  };
  return [element, read];
}

function trial() {
  let id, started, sending;
  const log = h("div.log", { role: "log", tabindex: 0 });
  const text = h("input.grow", { maxlength: 2000, autocomplete: "off", placeholder: t("write"), "aria-label": t("write") });
  const explained = (error) => (error.status === 410 ? new Error(t("ended")) : error.status === 409 ? new Error(t("full")) : error);
  const chips = (texts) => h("div.bar", texts.map((each) => h("button.small", { type: "button", onclick: () => ask(each) }, each)));
  const save = button(t("save"), () => api(`/v1/console/tests/${id}`, "PUT").then(() => toast(t("saved")), (error) => Promise.reject(explained(error))));
  const [setup, readSetup] = setupForm(restart);

  function restart() {
    [id, started, sending, save.disabled] = [newId(), false, undefined, true];
    fill(log, empty(t("begin"), t("beginNote"), { icon: "chat", actions: [...chips(t("starters").split("|")).children] }));
  }

  function ask(words) {
    text.value = words;
    text.focus();
    send();
  }

  const send = action(async () => {
    const [mine, written] = [id, text.value.trim()];
    if (!written) return;
    if (sending?.text !== written) sending = { message_id: newId(), text: written };
    const bubble = h("article.line.shopper", h("div.bubble", written));
    const typing = h("article.line.ai", h("div.bubble.soft", t("typing")));
    let reply;
    try {
      const body = { ...sending, setup: started ? null : readSetup() };
      log.append(bubble, typing);
      log.scrollTop = log.scrollHeight;
      text.value = "";
      reply = await api(`/v1/console/trials/${mine}/messages`, "POST", body);
    } catch (error) {
      bubble.remove();
      text.value ||= written;
      setup.open ||= error.errors?.length > 0;
      return showErrors(setup, explained(error)).forEach(toast);
    } finally {
      typing.remove();
    }
    if (mine !== id) return;
    [started, sending, save.disabled] = [true, undefined, false];
    const { line, audit, articles } = reply;
    log.querySelectorAll(":scope > :is(.empty, .bar)").forEach((each) => each.remove());
    log.append(...[
      line ? h("article.line.ai", said(line), why(async () => audit, line, articles)) : h("p.event", t("silent")),
      audit?.handoff && h("p.event", t("handoff", { reason: reasonName(audit.handoff) })),
      line && chips(line.quick_replies),
    ].filter(Boolean));
    log.scrollTop = log.scrollHeight;
  });

  restart();
  return h("div.trying", setup, h("section.card.trial",
    h("header.bar.end", button(t("again"), restart, ".quiet"), save), log,
    h("form.bar", { onsubmit: send }, text, h("button.primary", t("send")))));
}

/** The server words a difference as `zhanggui test` prints it. */
function difference(fault) {
  const [, what, expected, got] = fault.match(/^(\w+): expected (.*), got (.*)$/s) ?? [];
  if (what) return t("differs", { what: aspect(what), expected, got });
  return fault.startsWith("has: ") ? t("lacks", { words: fault.slice(fault.indexOf("“")) }) : fault;
}

function savedTests(root, signal) {
  const draw = (tests) => {
    const results = new Map(Object.keys(tests).map((id) => [id, h("div.stack", { role: "status" })]));
    if (!results.size) return empty(t("noTests"), t("noTestsNote"), { icon: "check", actions: h("a.button", { href: "#try" }, title) });
    const run = async () => {
      results.forEach((result) => fill(result));
      for (const [id, result] of results) {
        const turns = await api(`/v1/console/tests/${id}/runs`, "POST");
        fill(result, h("p", turns.length ? tag(t("failed"), "alert") : tag(t("passed"), "good")), turns.map(({ say, reply, faults }) =>
          h("div.item", h("strong", say), h("p.soft", reply), faults.map((fault) => h("p.wrong", difference(fault))))));
      }
    };
    const remove = async (id) => {
      if (await confirmed(t("sure"), tests[id].name, t("remove"))) await api(`/v1/console/tests/${id}`, "DELETE").then(refresh);
    };
    const about = ({ buyer, tags, product, at, messages }) =>
      [buyer ?? t(tags ? "member" : "guest"), ...(tags ?? []).map((each) => desk.buyer_tags[each] ?? each), product, at, t("messages", { n: messages.length })];
    return [
      h("div.bar", button(t("run"), run, ".primary"), button(t("download"), () => download("/v1/console/tests.yaml", "tests.yaml"))),
      [...results].map(([id, result]) => h("article.card.stack",
        h("div.bar", h("div.grow", h("strong", tests[id].name), h("p", h("small", about(tests[id]).filter(Boolean).join(" · ")))),
          button(t("remove"), () => remove(id), ".quiet.danger")), result)),
    ];
  };
  const refresh = live(root, signal, 600, () => api("/v1/console/tests"), draw);
}
