// The list of conversations, beside the one that is open.
import { ago, api, fill, h, number, paint, paintEach, shopperName, staffName, styles, tag, words } from "../../kit.js";
import { empty, loading, watch } from "../../ui/states.js";
import { noMatch, searchBox } from "../../ui/tables.js";
import { reasonName } from "../tickets.js";
import { alertsButton } from "./alerts.js";
import { avatar, showConversation, stateName } from "./conversation.js";
import { described } from "./photos.js";

await styles(import.meta.url);

const t = words({
  title: ["会话", "Inbox"],
  search: ["搜索消息或顾客", "Search messages or buyers"],
  open: ["待处理", "Open"],
  mine: ["我的", "Mine"],
  unassigned: ["未分配", "Unassigned"],
  all: ["全部", "All"],
  "none.open": ["都处理完了", "All caught up"],
  "note.open": ["需要人工的会话会出现在这里。", "Conversations that need a person appear here."],
  "none.mine": ["没有分给您的会话", "Nothing is yours"],
  "note.mine": ["回复或接管一个会话，它就归您了。", "Reply to a conversation, or take it over, to make it yours."],
  "none.unassigned": ["没有未分配的会话", "Nothing is unassigned"],
  "note.unassigned": ["等待中的会话都有人负责。", "Everybody who is waiting has somebody."],
  "none.all": ["还没有会话", "No conversations yet"],
  "note.all": ["顾客一开口，就会出现在这里。", "They appear here as shoppers write."],
  choose: ["选择一个会话", "Choose a conversation"],
  chooseNote: ["待处理的会话里，等得久的排在前面。", "Whoever has waited longest is at the top."],
  unread: ["未读留言", "Unread"],
  behind: ["正在收录最新的消息，可能还有结果。", "The latest messages are still being read, so more may be found."],
  previous: ["上一页", "Previous"],
  next: ["下一页", "Next"],
  page: ["第 {n} 页", "Page {n}"],
});

export const title = t("title");
export const icon = "inbox";

const VIEWS = ["open", "mine", "unassigned", "all"];

// The list and its place are kept between visits, so opening a conversation never moves it.
const place = { view: undefined, q: "", starts: [] };
let [shown, scrolled, refresh] = [undefined, 0, undefined];

function go(changes) {
  Object.assign(place, { starts: [] }, changes);
  shown = undefined;
  fill(rows, loading());
  refresh();
}

const search = searchBox(t("search"), (q) => go({ q }));
const [views, catchingUp, pager] = [h("div.views"), h("p.notice.info"), h("div.bar.turn")];
const rows = h("div.rows", { onscroll: () => rows.isConnected && (scrolled = rows.scrollTop) });
const list = h("section.list", { "aria-label": title }, h("div.bar", search, alertsButton()), views, catchingUp, rows, pager);

const load = ({ view = "open", q, starts }) => api(`/v1/console/inbox?${new URLSearchParams({ view, q, ...starts.at(-1) })}`);

export function show(root, signal, id) {
  const pane = h("section.case", !id && empty(t("choose"), t("chooseNote"), { icon: "chat" }));
  root.className = id ? "inbox open" : "inbox";
  root.append(list, pane);
  if (place.q && !id) shown = undefined; // search afresh, unless one of the results was opened
  refresh = watch(rows, signal, 2, async () => {
    const asked = JSON.stringify(place);
    const found = place.q && shown && !shown.behind ? shown : await load(place); // a search is not polled
    if (signal.aborted || asked !== JSON.stringify(place)) return;
    if (!place.view && !found.counts.open) return go({ view: "all" });
    if (!found.rows.length && place.starts.length && !place.q) return go({ starts: place.starts.slice(0, -1) });
    place.view ??= "open";
    draw((shown = found), id);
    if (found.behind) setTimeout(refresh, 200);
  });
  if (shown) draw(shown, id);
  rows.scrollTop = scrolled;
  if (id) showConversation(pane, signal, id, refresh);
}

function draw({ rows: found, counts, next, behind }, chosen) {
  const { view, q, starts } = place;
  const choose = (each) => {
    search.lastChild.value = "";
    go({ view: each, q: "" });
  };
  paint(views, [counts, view, q], () => VIEWS.map((each) =>
    h("button.quiet", { "data-key": each, "aria-pressed": String(each === (q ? "all" : view)), onclick: () => choose(each) },
      t(each), each !== "all" && counts[each] > 0 && h("small", number(counts[each])))));
  fill(catchingUp, behind && t("behind"));
  const entries = found.map((row) => ({ ...row, when: ago(row.waiting_since ?? row.at), chosen: row.id === chosen }));
  paintEach(rows, entries, entry, () => (q ? noMatch() : empty(t(`none.${view}`), t(`note.${view}`), { icon: view === "all" ? "chat" : "check" })));
  const turn = (name, to, disabled) => h("button.small", { "data-key": name, disabled, onclick: () => go({ starts: to }) }, t(name));
  paint(pager, [starts, next], () => (next || starts.length > 0) && [
    turn("previous", starts.slice(0, -1), !starts.length),
    h("small", t("page", { n: starts.length + 1 })),
    turn("next", [...starts, next], !next),
  ]);
}

function label({ state, by, reason, waiting_since }) {
  if (state === "with_assistant") return waiting_since && tag(t("unread"), "warn");
  return by ? tag(staffName(by), "info") : tag(reason ? reasonName(reason) : stateName(state), "alert");
}

const entry = (row) =>
  h(`a.row.${row.waiting_since ? "waiting" : row.state}`, { href: `#inbox/${row.id}`, "aria-current": row.chosen },
    avatar(row.buyer_id),
    h("strong", shopperName(row.buyer_id, row.id),
      row.channel !== "web" && !row.buyer_id?.startsWith(`${row.channel}:`) && h("small", ` · ${row.channel}`)),
    h("time", row.when),
    h("span.excerpt", (row.channel === "web" ? row.excerpt : described(row.excerpt)) || "…"),
    label(row));
