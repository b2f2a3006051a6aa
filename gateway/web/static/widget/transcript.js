// The lines on screen, in the server's order, whether a turn or the stream brought them first.
import { el } from "./dom.js";
import { PANELS } from "./panels/index.js";

export class Transcript {
  #lines = new Map();
  #own = new Map(); // by message id: the shopper's lines that the stream has yet to confirm

  constructor(tools) {
    const { say } = (this.tools = tools);
    this.list = el("div.lines", { role: "log" });
    this.typing = el(
      "div.typing",
      { hidden: true, role: "img", "aria-label": say("typing") },
      [1, 2, 3].map(() => el("i")),
    );
    this.node = el("div.transcript", { tabindex: 0 }, this.list, this.typing);
  }

  clear(starters) {
    this.#lines.clear();
    this.#own.clear();
    const welcome = { author: "ai", text: this.tools.say("welcome"), quick_replies: starters };
    this.list.replaceChildren(this.#draw(welcome));
  }

  /** Draws a line that is new, and says whether it was. */
  add(line) {
    const known = this.#lines.get(line.id);
    if (known?.said === line.text) return false;
    if (known) this.#dropFrom(line.id);
    const follow = this.node.scrollHeight - this.node.scrollTop - this.node.clientHeight < 120;
    const node = Object.assign(this.#draw(line), { said: line.text });
    const own = this.#own.get(line.message_id);
    const later = [...this.#lines.keys()].filter((id) => id > line.id);
    const next = later.length ? this.#lines.get(Math.min(...later)) : null;
    this.list.insertBefore(node, next ?? this.list.querySelector(".pending"));
    own?.remove();
    this.#own.delete(line.message_id);
    this.#lines.set(line.id, node);
    if (follow) this.scroll();
    return true;
  }

  /** The server has lost these lines, and is giving their ids to new ones. */
  #dropFrom(first) {
    for (const [id, node] of this.#lines) {
      if (id < first) continue;
      node.remove();
      this.#lines.delete(id);
    }
  }

  pending(message) {
    const node = this.#draw({ author: "shopper", text: message.text });
    node.classList.add("pending");
    this.#own.set(message.message_id, node);
    this.list.append(node);
    this.scroll();
  }

  delivered(message) {
    this.#own.get(message.message_id)?.classList.remove("pending");
  }

  failed(message, reason, retry) {
    const again = retry && el("button.link", { onclick: retry }, this.tools.say("retry"));
    const node = this.#own.get(message.message_id);
    node?.append(el("p.failure", { role: "alert", "data-passing": Boolean(retry) }, reason, again));
    if (!retry) this.delivered(message);
    this.scroll();
  }

  waiting(on) {
    this.typing.hidden = !on;
    if (on) this.list.querySelectorAll(".failure[data-passing]").forEach((note) => note.remove());
  }

  scroll() {
    this.node.scrollTop = this.node.scrollHeight;
  }

  #draw(line) {
    const { say, time } = this.tools;
    const panels = Object.entries(PANELS)
      .filter(([field]) => line[field] != null && line[field].length !== 0)
      .map(([field, draw]) => {
        try {
          return draw(line[field], this.tools, line);
        } catch (error) {
          return console.error("Zhanggui:", error); // the text is still shown
        }
      });
    return el(
      "article.line",
      { "data-author": line.author },
      el("p.byline", {}, el("b", {}, say("author")[line.author]), line.at && time(line.at)),
      el("p.bubble", {}, line.text),
      panels,
    );
  }
}
