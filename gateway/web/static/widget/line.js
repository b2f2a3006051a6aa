// One line of the transcript: its text, its panels, who wrote it, and the thumbs.
import { el, iconButton, webAddress } from "./dom.js";
import { PANELS } from "./panels/index.js";

const ADDRESS = /(?:https?:\/\/|www\.)[!#-&(-;=?-[\]_a-z~]+/gi;

export function drawLine(line, tools) {
  const { say, time } = tools;
  const panels = Object.entries(PANELS)
    .filter(([field]) => line[field] && line[field].length !== 0)
    .map(([field, draw]) => {
      try {
        return draw(line[field], tools, line);
      } catch (error) {
        console.error("Zhanggui:", error);
        return error;
      }
    });
  const drawn = panels.filter((panel) => !(panel instanceof Error));
  const text = (drawn.length === panels.length && line.short_text) || line.text;
  const author = line.name ? say("namedStaff", line) : say("author")[line.author];
  return el(
    "article.line",
    { "data-author": line.author },
    el(
      "p.byline",
      {},
      el("b", {}, author),
      line.at && el("time", { datetime: line.at }, time(line.at)),
      line.author === "ai" && line.id && thumbs(line.id, tools),
    ),
    text && el("p.bubble", {}, text.split(/^/m).map((part) => el("span", {}, linked(part, line)))),
    drawn,
  );
}

/** The text, with links where staff wrote an address or the server vouches for one. */
function linked(text, { author, links = [] }) {
  const parts = [];
  let from = 0;
  for (const found of text.matchAll(ADDRESS)) {
    const address = trimmed(found[0]);
    const href = webAddress(address.replace(/^www\./i, "https://$&"));
    if (!href || !(author === "staff" || links.includes(address))) continue;
    const label = address.replace(/^https?:\/\//i, "");
    parts.push(text.slice(from, found.index), el("a", { href, target: "_blank", rel: "noopener noreferrer" }, label));
    from = found.index + address.length;
  }
  return [...parts, text.slice(from)];
}

/** An address without the punctuation that follows it, as coordinator/links.py reads it. */
function trimmed(address) {
  const end = address.replace(/[.,;:!?*\]]+$/, "");
  const unopened = end.endsWith(")") && end.split(")").length > end.split("(").length;
  return unopened ? trimmed(end.slice(0, -1)) : end;
}

function thumbs(id, { say, rate, ratingOf }) {
  let current;
  const thanks = el("span", { role: "status" });
  const show = (rating, words = "") => {
    current = rating;
    thanks.textContent = words;
    for (const [name, button] of buttons) button.setAttribute("aria-pressed", name === rating);
  };
  const press = (name) => {
    const [before, rating] = [current, current === name ? null : name];
    show(rating, rating ? say("rated") : "");
    rate(id, rating).catch(() => show(before, say("notSent")));
  };
  const buttons = ["up", "down"].map((name) => [name, iconButton(`.${name}`, name, say("rate")[name], () => press(name))]);
  show(ratingOf(id));
  return el("span.thumbs", {}, buttons.map(([, button]) => button), thanks);
}
