// The lines on screen, in the server's order, whether a turn or the stream brought them first.
import { el } from "./dom.js";
import { drawLine } from "./line.js";

const NEAR_THE_END = 120; // px
const productsOf = (line) => (line.quote?.lines ?? line.cards ?? []).map((each) => each.product_id);

export class Transcript {
  #lines = new Map(); // by id: {line, node}
  #own = new Map(); // by message id: the shopper's lines that the stream has yet to confirm
  #orders = [];
  #following = true; // the shopper has not scrolled up to read
  #rest = 0; // where the last scroll of ours ended
  #pressed = null; // the control that sent the last message

  constructor(tools) {
    const { say } = (this.tools = tools);
    this.list = el("div.lines", { role: "log", "aria-label": say("transcript") });
    this.typing = el("div.typing", { hidden: true, role: "img", "aria-label": say("typing") }, [1, 2, 3].map(() => el("i")));
    const onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = this.node;
      this.#following = scrollTop > Math.min(this.#rest, scrollHeight - clientHeight) - NEAR_THE_END;
    };
    this.node = el("div.transcript", { tabindex: 0, onscroll }, this.list, this.typing);
    new ResizeObserver(() => this.#following && this.scroll()).observe(this.node);
  }

  /** The newest quote's line, unless an order has been placed since. */
  get openQuote() {
    const line = this.#sorted().findLast(({ line }) => line.quote)?.line;
    return line && !this.#orders.some((order) => order.after >= line.id) ? line : null;
  }

  clear(starters) {
    this.#lines.clear();
    this.#own.clear();
    this.#orders = [];
    const welcome = { author: "ai", text: this.tools.say("welcome"), quick_replies: starters };
    this.list.replaceChildren(drawLine(welcome, this.tools));
  }

  add(line) {
    const known = this.#lines.get(line.id);
    if (known?.line.text === line.text) return;
    if (known) this.#dropFrom(line.id);
    const all = this.#sorted();
    const earlier = all.findLast((each) => each.line.id < line.id && productsOf(each.line).length);
    const node = drawLine({ ...line, shownBefore: earlier ? productsOf(earlier.line) : [] }, this.tools);
    const next = all.find((each) => each.line.id > line.id)?.node;
    this.list.insertBefore(node, next ?? this.list.querySelector(".pending"));
    this.#own.get(line.message_id)?.remove();
    this.#own.delete(line.message_id);
    this.#lines.set(line.id, { line, node });
    if (line.author !== "shopper") {
      if (node === this.list.lastElementChild) this.typing.hidden = true;
      this.#updateQuotes();
      this.#restoreFocus(node);
    }
    if (this.#following) this.scroll();
  }

  ordered(order) {
    this.#orders.push(order);
    this.#updateQuotes();
  }

  pending(message) {
    const focused = this.node.getRootNode().activeElement;
    this.#pressed = this.list.contains(focused) ? focused : null;
    const node = drawLine({ author: "shopper", text: message.text, photos: message.photos }, this.tools);
    node.classList.add("pending");
    this.#own.set(message.message_id, node);
    this.list.append(node);
    this.scroll();
  }

  delivered(message) {
    const node = this.#own.get(message.message_id);
    node?.classList.remove("pending");
    node?.querySelector(".failure")?.remove();
  }

  /** With `retry`, the message is still on its way. */
  failed(message, reason, retry) {
    const node = this.#own.get(message.message_id);
    if (!retry) this.delivered(message);
    this.typing.hidden = true;
    if (!node || node.querySelector(".failure")) return;
    const again = retry && el("button.link", { onclick: retry }, this.tools.say("retry"));
    node.append(el("p.failure", { role: "alert" }, reason, again));
    this.scroll();
  }

  waiting(on) {
    this.typing.hidden = !on || Boolean(this.list.querySelector(".pending .failure"));
    if (!on) this.#updateQuotes();
    if (this.#following) this.scroll();
  }

  /** Goes to the end, but not past the start of a reply that is taller than the window. */
  scroll() {
    const last = this.typing.hidden && this.list.lastElementChild;
    this.node.scrollTop = last ? last.offsetTop - 12 : this.node.scrollHeight;
    this.#rest = this.node.scrollTop;
    this.#following = true;
  }

  #sorted() {
    return [...this.#lines.values()].sort((a, b) => a.line.id - b.line.id);
  }

  /** Tells each quote's card what has happened since it was drawn. */
  #updateQuotes() {
    const quotes = this.#sorted().filter(({ line }) => line.quote).reverse();
    const quotedLater = new Set();
    for (const [age, { line, node }] of quotes.entries()) {
      node.querySelector(".quote")?.update({
        order: this.#orders.find((order) => order.quote_id === line.quote.id),
        closed: this.#orders.some((order) => order.after >= line.id),
        replaced: productsOf(line).some((id) => quotedLater.has(id)),
        newest: age === 0,
      });
      productsOf(line).forEach((id) => quotedLater.add(id));
    }
  }

  /** A button that was pressed may be gone now. The keyboard goes on from its twin in the reply. */
  #restoreFocus(reply) {
    const pressed = this.#pressed;
    const focused = this.node.getRootNode().activeElement;
    this.#pressed = null;
    if (!pressed || pressed.offsetParent || (focused && focused !== pressed)) return;
    const twin = [...reply.querySelectorAll("[data-key]")].find((each) => each.dataset.key === pressed.dataset.key);
    if (!twin) reply.tabIndex = -1;
    (twin ?? reply).focus({ preventScroll: true });
  }

  /** The server has lost these lines, and is giving their ids to new ones. */
  #dropFrom(first) {
    for (const [id, { node }] of this.#lines) {
      if (id < first) continue;
      node.remove();
      this.#lines.delete(id);
    }
  }
}
