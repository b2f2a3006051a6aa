// The launcher and the chat window, in a shadow root that the host page's styles cannot reach.
import { call } from "./api.js";
import { composer } from "./composer.js";
import { Conversation, kept } from "./conversation.js";
import { el, icon } from "./dom.js";
import { Transcript } from "./transcript.js";
import { wordsIn } from "./words.js";

export class Widget {
  #loadedAt = Date.now();

  /** `options` are the script tag's `data-` attributes. */
  constructor(server, options) {
    this.server = server;
    this.page = { ...options, cart: options.cart && JSON.parse(options.cart) };
    this.wasOpen = kept("sessionStorage", `zhanggui:${server}:open`);
    this.conversation = new Conversation(server, this.page, this);
    this.ready = this.#build();
  }

  // What the host page may call.

  async open() {
    await this.ready;
    this.#show(true);
    if (matchMedia("(hover: hover)").matches) this.composer.box.focus();
  }

  async close() {
    await this.ready;
    this.#show(false);
    this.launcher.focus();
  }

  async ask(text) {
    await this.open();
    this.conversation.send(text);
  }

  setProduct(productId) {
    this.page.productId = productId;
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
    const fresh = this.transcript.add(line) && Date.parse(line.at) > this.#loadedAt;
    if (fresh && this.window.hidden && line.author !== "shopper") {
      this.launcher.classList.add("unread");
    }
  }

  pending(message) {
    this.transcript.pending(message);
  }

  delivered(message, turn) {
    this.transcript.delivered(message);
    if (turn.reply) this.line({ at: new Date().toISOString(), ...turn, ...turn.reply });
  }

  failed(message, error, retry) {
    this.transcript.failed(message, this.say(error.status === 429 ? "tooFast" : "notSent"), retry);
  }

  waiting(on) {
    this.transcript.waiting(on && this.window.dataset.owner === "ai");
  }

  owner(owner) {
    this.window.dataset.owner = owner;
    this.status.textContent = this.say("owner")[owner];
  }

  connected(on) {
    this.offline.hidden = on;
  }

  clear() {
    this.transcript.clear(this.say(this.page.productId ? "productStarters" : "starters"));
    this.owner("ai");
    this.connected(true);
  }

  async #becomes(buyer) {
    this.conversation.end();
    this.page.buyer = buyer;
    await this.ready;
    this.conversation = new Conversation(this.server, this.page, this);
    this.clear();
    this.waiting(false);
  }

  async #build() {
    const address = new URL("v1/greeting", this.server);
    const wanted = this.page.language || document.documentElement.lang;
    if (/^[a-z]{2,3}\b/i.test(wanted)) address.searchParams.set("language", wanted.split(/\W/)[0]);
    const host = el("zhanggui-chat", { hidden: true });
    const sheet = el("link", { rel: "stylesheet", href: new URL("widget.css", import.meta.url) });
    sheet.onload = () => {
      host.hidden = false;
      this.transcript?.scroll();
    };
    host.attachShadow({ mode: "open" }).append(sheet);
    document.body.append(host);

    const greeting = await call(address).catch((cause) => {
      const hint = `is ${location.origin} in ZHANGGUI_ALLOWED_ORIGINS?`;
      throw new Error(`Zhanggui cannot reach ${this.server}: ${hint}`, { cause });
    });
    host.lang = this.page.language = greeting.language;
    this.say = wordsIn(greeting.language);
    this.#draw(greeting);
    host.shadowRoot.append(this.window, this.launcher);
    this.clear();
    this.#show(this.page.mode === "page" || Boolean(this.wasOpen.get()));
    this.conversation.start();
    document.addEventListener("visibilitychange", () => this.conversation.listen());
    window.addEventListener("online", () => this.conversation.resume());
    // If the buyer has signed out on another page, the shop will refuse them a new token.
    for (const event of ["storage", "pageshow"]) {
      window.addEventListener(event, () => {
        if (this.conversation.dropped) this.#becomes(this.page.buyer);
      });
    }
  }

  #draw({ shop, notice, language, decimals, now }) {
    const { say } = this;
    const skew = Date.parse(now) - Date.now(); // a quote expires by the server's clock
    const tools = {
      say,
      server: this.server,
      hostChecksOut: this.page.checkout === "host",
      now: () => Date.now() + skew,
      send: (text) => this.conversation.send(text),
      money: (minor, currency) =>
        new Intl.NumberFormat(language, {
          style: "currency",
          currency,
          minimumFractionDigits: decimals,
          maximumFractionDigits: decimals,
        }).format(`${minor}e-${decimals}`),
      time: (at) => new Date(at).toLocaleTimeString(language, { timeStyle: "short" }),
    };
    this.transcript = new Transcript(tools);
    this.composer = composer(tools);
    this.status = el("p.status", { role: "status" });
    this.offline = el("p.offline", { role: "status" }, say("offline"));
    this.launcher = el("button.launcher", { onclick: () => this.open() }, icon("chat"), say("launch"));
    const header = el(
      "header",
      {},
      el("span.seal", { "aria-hidden": "true" }, [...shop][0]),
      el("div", {}, el("h2", {}, shop), this.status),
      el("button.person", { onclick: () => tools.send(say("askForPerson")) }, say("person")),
      el("button.close", { "aria-label": say("close"), onclick: () => this.close() }, icon("close")),
    );
    const onkeydown = (event) => {
      event.stopPropagation(); // the host's shortcuts cannot tell that the shopper is typing
      if (event.key === "Escape" && !event.isComposing && this.page.mode !== "page") this.close();
    };
    this.window = el(
      "section.window",
      { role: "dialog", "aria-label": shop, "data-mode": this.page.mode, onkeydown },
      header,
      this.offline,
      this.transcript.node,
      this.composer.node,
      el("p.notice", {}, notice),
    );
  }

  #show(open) {
    this.window.hidden = !open;
    this.launcher.hidden = open;
    this.launcher.classList.remove("unread");
    if (this.page.mode !== "page") this.wasOpen.set(open);
    this.transcript.scroll();
  }
}
