// One shopper's conversation: its token, the messages on their way, and the stream of lines.
import { call, events, pause } from "./api.js";

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A value that outlives the page, where the browser allows it. */
export function kept(storage, key) {
  return {
    get() {
      try {
        return JSON.parse(window[storage].getItem(key));
      } catch {
        return null;
      }
    },
    set(value) {
      try {
        if (value) window[storage].setItem(key, JSON.stringify(value));
        else window[storage].removeItem(key);
      } catch {
        // Without storage the conversation lasts as long as the page.
      }
    },
  };
}

export class Conversation {
  #stream = null;
  #lastId = 0;
  #sending = false;
  #ended = false;
  #stored = false;

  /** `page` has the host's `buyer`, `sessionUrl` or `identity`, `language`, `productId` and `cart`. */
  constructor(server, page, view) {
    Object.assign(this, { server, page, view, buyer: page.buyer || null });
    this.saved = kept("localStorage", `zhanggui:${server}`);
    this.tab = kept("sessionStorage", `zhanggui:${server}:tab`);
    if (this.saved.get()?.buyer !== this.buyer) this.saved.set(null);
    this.session = this.saved.get();
    this.#stored = Boolean(this.session);
    const tab = this.tab.get();
    const same = this.session && tab?.id === this.session.id;
    this.outbox = same ? tab.outbox : [];
    this.toldCart = same ? tab.toldCart : null;
  }

  /** Whether another page has removed the token that this one had stored. */
  get dropped() {
    return this.#stored && !this.saved.get();
  }

  start() {
    this.outbox.forEach((message) => this.view.pending(message));
    this.resume();
  }

  resume() {
    this.listen();
    this.deliver();
  }

  /** Stops for good, and drops the token. */
  end() {
    this.#ended = true;
    this.#stream?.abort();
    this.saved.set(null);
    this.tab.set(null);
  }

  send(text) {
    const { productId, cart } = this.page;
    const message = { message_id: newId(), text, product_id: productId || null };
    // An unchanged cart is not sent again, or it would undo what was agreed in the chat.
    if (cart && JSON.stringify(cart) !== this.toldCart) message.cart = cart;
    this.toldCart = JSON.stringify(cart);
    this.outbox.push(message);
    this.#keep();
    this.view.pending(message);
    this.deliver();
  }

  /** Sends the outbox in order. A message keeps its id however often it is tried. */
  async deliver() {
    if (this.#sending) return;
    this.#sending = true;
    while (this.outbox.length && !this.#ended) {
      const [message] = this.outbox;
      this.view.waiting(true);
      try {
        await this.#post(message);
      } catch (error) {
        if (this.#ended) return;
        if (["unknown-conversation", "conversation-full"].includes(error.kind)) {
          this.#startAfresh();
          continue;
        }
        const hopeless = [400, 413, 422].includes(error.status);
        this.view.failed(message, error, hopeless ? null : () => this.deliver());
        if (!hopeless) break;
        console.error("Zhanggui:", error.message);
      }
      this.outbox.shift();
      this.#keep();
    }
    this.#sending = false;
    if (!this.#ended) this.view.waiting(false);
  }

  /** Follows the conversation from the last line seen. A hidden tab gives its connection up. */
  async listen() {
    this.#stream?.abort();
    if (!this.session || this.#ended || document.hidden) return;
    const { signal } = (this.#stream = new AbortController());
    const { token } = this.session;
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        for await (const [kind, data] of events(this.#url("events"), token, this.#lastId, signal)) {
          failures = 0;
          this.view.connected(true);
          if (kind === "owner") this.view.owner(data.owner);
          if (kind !== "message") continue;
          this.#lastId = data.id;
          this.view.line(data);
        }
      } catch (error) {
        if (signal.aborted) return;
        if (error.kind === "unknown-conversation") return this.#startAfresh();
        this.view.connected(false);
      }
      await pause(Math.min(2 ** failures, 20) * (0.5 + Math.random() / 2));
    }
  }

  async #post(message) {
    if (!this.session) await this.#open();
    if (this.#ended) return;
    const { token } = this.session;
    const turn = await call(this.#url("messages"), { method: "POST", token, body: message });
    if (this.#ended) return;
    this.view.delivered(message, turn);
  }

  async #open() {
    const { productId, language, sessionUrl, identity } = this.page;
    const opening = { method: "POST", body: { product_id: productId || null, language } };
    const asGuest = () => call(new URL("v1/conversations", this.server), opening);
    const signed = { ...opening, body: { ...opening.body, identity } };
    const asBuyer = () =>
      call(identity ? new URL("bridge/session", this.server) : sessionUrl, signed).catch((error) =>
        error.status === 401 ? asGuest() : Promise.reject(error),
      );
    const anotherTabs = this.saved.get()?.buyer === this.buyer ? this.saved.get() : null;
    const { id, token } = anotherTabs ?? (await (this.buyer ? asBuyer() : asGuest()));
    if (this.#ended) return;
    this.session = { id, token, buyer: this.buyer };
    this.saved.set(this.session);
    this.#stored = Boolean(this.saved.get());
    this.#keep();
    this.listen();
  }

  /** The server no longer has the conversation, or it is full. */
  #startAfresh() {
    this.#stream?.abort();
    this.session = this.toldCart = null;
    this.#lastId = 0;
    this.#stored = false;
    this.saved.set(null);
    this.view.clear();
    this.outbox.forEach((message) => this.view.pending(message));
  }

  #keep() {
    if (this.#ended) return;
    this.tab.set({ id: this.session?.id, outbox: this.outbox, toldCart: this.toldCart });
  }

  #url(part) {
    return new URL(`v1/conversations/${this.session.id}/${part}`, this.server);
  }
}
