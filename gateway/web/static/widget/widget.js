// Joins the frame, the transcript and the conversation, in a shadow root that the host's styles cannot reach.
import { backOff, call, wake } from "./api.js";
import { composer } from "./composer.js";
import { Conversation } from "./conversation.js";
import { el } from "./dom.js";
import { Frame } from "./frame.js";
import { actionOf } from "./panels/quote.js";
import { Transcript } from "./transcript.js";
import { formatsFor, wordsIn } from "./words.js";

const GREETING_SECONDS = 6;
const DOUBLE_TAP_MS = 1000;

export class Widget {
  #lastTap = { at: 0 };
  #pointedAt;
  #unread = new Set();
  #loadedAt = Date.now();

  /** `options` are the script tag's `data-` attributes. */
  constructor(server, options) {
    this.server = server;
    this.page = { ...options, cart: options.cart && JSON.parse(options.cart) };
    this.conversation = new Conversation(server, this.page, this);
    window.addEventListener("online", wake);
    this.ready = this.#build();
  }

  // What the host page may call.

  async open() {
    await this.ready;
    this.frame.open();
  }

  async close() {
    await this.ready;
    this.frame.close();
  }

  /** Sends a question. "It" is `productId`, or one just given to `setProduct`, whatever was discussed last. */
  async ask(text, productId = this.#pointedAt) {
    this.#pointedAt = undefined;
    await this.open();
    this.#tap(text, productId ? { do: "about", lines: [{ product_id: productId }] } : undefined);
  }

  async price(productId, title = productId) {
    await this.open();
    this.#tap(this.say("askAbout", { title }), { do: "price", lines: [{ product_id: productId }] });
  }

  /** `line` may give a `variant_id` or `options`, and a `quantity`. */
  async add(productId, title = productId, line = {}) {
    await this.open();
    this.#tap(this.say("askToAdd", { title }), { do: "add", lines: [{ ...line, product_id: productId }] });
  }

  setProduct(productId) {
    this.page.productId = this.#pointedAt = productId;
  }

  setCart(lines) {
    this.page.cart = structuredClone(lines);
  }

  async signIn(buyer) {
    if (buyer !== this.page.buyer) await this.#becomes(buyer);
  }

  async signOut() {
    await this.#becomes(null);
  }

  // What the conversation tells us.

  line(line) {
    this.transcript.add(line);
    const seen = this.conversation.session.held?.seen;
    const fresh = seen === undefined ? Date.parse(line.at) > this.#loadedAt : line.id > seen;
    if (fresh && line.author !== "shopper") this.#unread.add(line.id);
    this.#countUnread();
  }

  ordered(order) {
    this.transcript.ordered(order);
  }

  handedOver() {
    const line = this.transcript.openQuote;
    if (line) this.#tap(this.say("askAsBuyer"), actionOf(line));
  }

  pending(message) {
    this.#pointedAt = undefined;
    this.transcript.pending(message);
  }

  delivered(message, turn) {
    this.transcript.delivered(message);
    if (turn.reply) this.line({ at: new Date(this.now()).toISOString(), ...turn, ...turn.reply });
  }

  failed(message, error, retry) {
    const reason = !retry ? "notSent" : error.status === 429 ? "tooFast" : "stillSending";
    this.transcript.failed(message, this.say(reason), retry);
  }

  waiting(on) {
    this.transcript.waiting(on && this.frame.window.dataset.owner === "ai");
  }

  owner(owner) {
    this.frame.owner(owner);
  }

  connected(on) {
    this.frame.offline.hidden = on;
  }

  clear() {
    this.transcript.clear(this.say(this.page.productId ? "productStarters" : "starters"));
    this.#unread.clear();
    this.#countUnread();
    this.owner("ai");
    this.connected(true);
  }

  /** Sends what a button stands for, once however often it is tapped in a moment. */
  #tap(text, action) {
    const [meaning, at] = [JSON.stringify([text, action]), Date.now()];
    const unsent = this.conversation.outbox.some((each) => JSON.stringify([each.text, each.action]) === meaning);
    if (unsent || (meaning === this.#lastTap.meaning && at - this.#lastTap.at < DOUBLE_TAP_MS)) return;
    this.#lastTap = { meaning, at };
    this.conversation.send({ text, action });
  }

  #countUnread() {
    if (this.frame.isOpen && this.#unread.size) {
      this.conversation.session.remember({ seen: Math.max(...this.#unread) });
      this.#unread.clear();
    }
    this.frame.unread(this.#unread.size);
  }

  /** Only a guest's conversation outlives a change of shopper, and only by signing in. */
  async #becomes(buyer) {
    this.conversation.end(Boolean(this.page.buyer) || !buyer);
    this.page.buyer = buyer;
    const conversation = (this.conversation = new Conversation(this.server, this.page, this));
    if (!this.frame) return this.ready; // which starts it
    this.frame.window.classList.toggle("signed-in", Boolean(buyer));
    this.composer.tray.clear();
    this.clear();
    this.waiting(false);
    conversation.start();
  }

  async #build() {
    const host = el("zhanggui-chat", { hidden: true });
    host.attachShadow({ mode: "open" });
    document.body.append(host);
    const [greeting] = await Promise.all([this.#greet(), addStyles(host.shadowRoot)]);
    host.lang = this.page.language = greeting.language;
    this.#draw(greeting);
    host.shadowRoot.append(this.frame.window, this.frame.launcher);
    host.hidden = false;
    this.clear();
    this.frame.restore();
    this.conversation.start();
    document.addEventListener("visibilitychange", () => this.conversation.listen());
    window.addEventListener("online", () => this.conversation.listen());
    // If the buyer has signed out on another page, the shop will refuse them a new token.
    for (const event of ["storage", "pageshow"]) {
      window.addEventListener(event, () => {
        if (this.conversation.session.dropped) this.#becomes(this.page.buyer);
      });
    }
  }

  async #greet() {
    const address = new URL("v1/greeting", this.server);
    const wanted = this.page.language || document.documentElement.lang;
    if (/^[a-z]{2,3}\b/i.test(wanted)) address.searchParams.set("language", wanted.split(/\W/)[0]);
    for (let failures = 0; ; failures++) {
      try {
        return await call(address, { seconds: GREETING_SECONDS });
      } catch (error) {
        const hint = `is ${location.origin} one of the shop's sites, in the console's Settings?`;
        if (failures === 2) console.error(`Zhanggui cannot reach ${this.server}: ${hint}`, error);
        await backOff(failures, error);
      }
    }
  }

  #draw({ shop, notice, language, decimals, now }) {
    const { server, page } = this;
    const say = (this.say = wordsIn(language));
    const skew = Date.parse(now) - Date.now(); // a quote expires by the server's clock
    this.now = () => Date.now() + skew;
    const tools = {
      ...formatsFor(language, decimals),
      say,
      server,
      hostChecksOut: page.checkout === "host",
      signInUrl: page.signInUrl,
      now: this.now,
      send: (text, action) => this.#tap(text, action),
      rate: (id, rating) => this.conversation.rate(id, rating),
      ratingOf: (id) => this.conversation.session.held?.ratings?.[id],
      upload: (blob) => this.conversation.upload(blob),
      photo: (id) => this.conversation.photo(id),
    };
    this.transcript = new Transcript(tools);
    this.composer = composer(tools, (content) => this.conversation.send(content));
    const on = { shown: () => this.#countUnread(), askForPerson: () => this.#tap(say("askForPerson")) };
    const content = [this.transcript.node, this.composer.node, el("p.notice", {}, notice)];
    this.frame = new Frame({ server, shop, mode: page.mode, theme: page.theme, say, on }, content);
    this.frame.window.classList.toggle("signed-in", Boolean(page.buyer));
    this.transcript.node.addEventListener("click", ignoreSecondTap, { capture: true });
  }
}

/** A quick reply may have put another button under the finger. Steppers and arrows do count taps. */
function ignoreSecondTap(event) {
  const button = event.target.closest("button, a");
  if (event.detail < 2 || !button || button.matches(".more, .fewer, .arrow")) return;
  event.preventDefault();
  event.stopPropagation();
}

async function addStyles(root) {
  const load = async (name) => {
    for (let failures = 0; ; failures++) {
      const sheet = root.appendChild(el("link", { rel: "stylesheet", href: new URL(name, import.meta.url) }));
      const { type } = await new Promise((done) => (sheet.onload = sheet.onerror = done));
      if (type === "load") return;
      sheet.remove();
      await backOff(failures);
    }
  };
  await Promise.all(["widget.css", "panels/panels.css"].map(load));
}
