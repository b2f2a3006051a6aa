// One shopper's conversation: the messages on their way, and the stream of lines.
import { backOff, call, events, wake } from "./api.js";
import { kept, Session } from "./session.js";

const UPLOAD_SECONDS = 60;
const HOPELESS = [400, 413, 415, 422]; // trying again would get the same answer
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const isGone = (error) => ["unknown-conversation", "conversation-full"].includes(error.kind);

export class Conversation {
  #stream = null;
  #lastId = 0;
  #sending = false;
  #ended = false;
  #handedOver = false;

  /** `page` has the host's `buyer`, `sessionUrl` or `identity`, `language`, `productId` and `cart`. */
  constructor(server, page, view) {
    Object.assign(this, { server, page, view, session: new Session(server, page) });
    this.tab = kept("sessionStorage", `zhanggui:${server}:tab`);
    const tab = this.tab.get();
    const same = tab && tab.id === this.session.held?.id && (tab.id || tab.buyer === this.session.buyer);
    this.outbox = same ? tab.outbox : [];
    this.toldCart = same ? tab.toldCart : null;
  }

  start() {
    this.outbox.forEach((message) => this.view.pending(message));
    this.listen();
    this.#deliver();
  }

  /** Stops for good. With `erase`, the token and the unsent messages go too. */
  end(erase) {
    this.#ended = true;
    this.#stream?.abort();
    this.session.end(erase);
    if (erase) this.tab.set(null);
  }

  /** `content` is `{text, action?, photos?}`. */
  send(content) {
    const { productId, cart, language } = this.page;
    const message = { message_id: newId(), ...content, product_id: productId || null };
    // An unchanged cart is not sent again, or it would undo what was agreed in the chat.
    if (cart && JSON.stringify(cart) !== this.toldCart) message.cart = cart;
    this.toldCart = JSON.stringify(cart);
    // Nor is an unchanged language, since the shopper may be writing in another.
    if ((this.session.held?.language ?? language) !== language) message.language = language;
    this.session.remember({ language });
    this.outbox.push(message);
    this.#keep();
    this.view.pending(message);
    wake();
    this.#deliver();
  }

  async rate(replyId, rating) {
    await this.#call("ratings", { method: "POST", body: { reply_id: replyId, rating } });
    this.session.remember({ ratings: { ...this.session.held.ratings, [replyId]: rating } });
  }

  /** Uploads a picture, and returns the id by which a message carries it. */
  async upload(blob) {
    try {
      return (await this.#call("photos", { method: "POST", body: blob, seconds: UPLOAD_SECONDS })).id;
    } catch (error) {
      if (error.kind === "unknown-conversation") this.#startAfresh();
      throw error;
    }
  }

  photo(id) {
    return this.#call(`photos/${encodeURIComponent(id)}`, { as: "blob", seconds: UPLOAD_SECONDS });
  }

  /** Follows the conversation from the last line seen. A hidden tab gives its connection up. */
  async listen() {
    this.#stream?.abort();
    if (!this.session.held || this.#ended || document.hidden) return;
    const { signal } = (this.#stream = new AbortController());
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        await this.#open();
        if (signal.aborted) return;
        const stream = events(this.#url("events"), this.session.held.token, this.#lastId, signal);
        for await (const [kind, data] of stream) {
          failures = 0;
          this.#hear(kind, data);
        }
      } catch (error) {
        if (signal.aborted) return;
        if (error.kind === "unknown-conversation") return this.#startAfresh();
        this.view.connected(false);
      }
      await backOff(failures);
    }
  }

  #hear(kind, data) {
    this.view.connected(true);
    if (kind === "message") {
      this.#lastId = data.id;
      this.view.line(data);
    } else if (kind === "ordered") {
      this.view.ordered(data);
    } else if (kind === "owner") {
      this.view.owner(data.owner); // which follows the lines that are replayed
      if (this.#handedOver && data.owner === "ai") this.view.handedOver();
      this.#handedOver = false;
    }
  }

  /** Sends the outbox in order, for as long as it takes. A message keeps its id in every try. */
  async #deliver() {
    if (this.#sending) return;
    this.#sending = true;
    for (let failures = 0; this.outbox.length && !this.#ended; ) {
      const [message] = this.outbox;
      this.view.waiting(true);
      try {
        const turn = await this.#call("messages", { method: "POST", body: message });
        if (!this.#ended) this.view.delivered(message, turn);
      } catch (error) {
        if (this.#ended) return;
        if (isGone(error)) this.#startAfresh();
        if (!HOPELESS.includes(error.status)) {
          if (failures || error.status === 429) this.view.failed(message, error, wake);
          await backOff(failures++, error);
          continue;
        }
        this.view.failed(message, error, null);
        console.error("Zhanggui:", error.message);
      }
      failures = 0;
      this.outbox.shift();
      this.#keep();
    }
    this.#sending = false;
    if (!this.#ended) this.view.waiting(false);
  }

  async #call(part, options) {
    await this.#open();
    if (this.#ended) throw new Error("the conversation has ended");
    return call(this.#url(part), { ...options, token: this.session.held.token });
  }

  /** Opens a conversation or hands the guest's over, if need be, and then follows it. */
  async #open() {
    const before = this.session.held;
    await this.session.open();
    const { held } = this.session;
    if (held === before || this.#ended) return;
    this.#handedOver = held.id === before?.id;
    if (before && !this.#handedOver) this.#clear();
    this.#keep();
    this.listen();
  }

  /** The server no longer has the conversation, or it is full. */
  #startAfresh() {
    this.#stream?.abort();
    this.session.drop();
    this.#clear();
  }

  #clear() {
    this.toldCart = null;
    this.#lastId = 0;
    this.view.clear();
    this.outbox.forEach((message) => this.view.pending(message));
  }

  #keep() {
    const { held, buyer } = this.session;
    if (!this.#ended) this.tab.set({ id: held?.id, buyer, outbox: this.outbox, toldCart: this.toldCart });
  }

  #url(part) {
    return new URL(`v1/conversations/${this.session.held.id}/${part}`, this.server);
  }
}
