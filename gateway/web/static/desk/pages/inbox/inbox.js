import { ago, api, h, paint, poll, shopperName, staffName, styles, words } from "../../kit.js";
import { empty } from "../../ui/states.js";
import { showConversation, stateName } from "./conversation.js";
import { reasonName } from "../tickets.js";

await styles(import.meta.url);

const t = words({
  title: ["会话", "Inbox"],
  none: ["还没有会话", "No conversations yet"],
  noneNote: ["顾客一开口，就会出现在这里。", "They appear here as shoppers write."],
  choose: ["选择一个会话", "Choose a conversation"],
  chooseNote: ["等得久的排在前面。", "Whoever has waited longest is first."],
});

export const title = t("title");
export const icon = "inbox";
export const group = "work";

const list = h("section.rows", { "aria-label": title }); // kept between visits, so it never blinks

export function show(root, signal, id) {
  const pane = h("section.case", !id && empty(t("choose"), t("chooseNote")));
  root.className = id ? "inbox open" : "inbox";
  root.append(list, pane);
  const refresh = poll(signal, 2, async () => {
    const { rows } = await api("/v1/desk/conversations");
    if (signal.aborted) return;
    paint(list, [rows, id, rows.map(when)], () =>
      rows.length ? rows.map((row, at) => entry(row, rows[at - 1], id)) : empty(t("none"), t("noneNote")));
  });
  if (id) showConversation(pane, signal, id, refresh);
}

const when = (row) => ago(row.waiting_since ?? row.at);

const entry = (row, above, chosen) => [
  row.state !== above?.state && h("h2", stateName(row.state)),
  h(`a.row.${row.state}`, { href: `#inbox/${row.id}`, "aria-current": row.id === chosen },
    h("strong", shopperName(row.buyer_id, row.id)),
    h("time", when(row)),
    h("span.excerpt", row.excerpt),
    row.by ? h("span.tag", staffName(row.by)) : row.reason && h("span.tag.alert", reasonName(row.reason))),
];
