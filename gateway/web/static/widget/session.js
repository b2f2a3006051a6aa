// Which conversation this browser holds: opening it, storing its token, and handing it over at sign-in.
import { call } from "./api.js";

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

export class Session {
  #saved;
  #stored; // whether `held` reached the storage
  #opening = null;
  #ended = false;

  /** `held` is `{id, token, buyer, language, seen, ratings}`, or null. Another buyer's is dropped. */
  constructor(server, page) {
    Object.assign(this, { server, page, buyer: page.buyer || null });
    this.#saved = kept("localStorage", `zhanggui:${server}`);
    const holder = this.#saved.get()?.buyer;
    if (holder && holder !== this.buyer) this.#saved.set(null);
    this.held = this.#saved.get();
    this.#stored = Boolean(this.held);
    this.awaitsHandOver = Boolean(this.held && !this.held.buyer && this.buyer);
  }

  /** Whether another page has removed the token that this one had stored. */
  get dropped() {
    return this.#stored && !this.#saved.get();
  }

  /** Makes sure that a conversation is held, and that it is the buyer's if one has signed in. */
  async open() {
    if (this.held && !this.awaitsHandOver) return;
    await (this.#opening ??= this.#open().finally(() => (this.#opening = null)));
  }

  /** Stores more about the conversation, unless another tab has moved on to a different one. */
  remember(changes) {
    if (!this.held) return;
    Object.assign(this.held, changes);
    const saved = this.#saved.get();
    if (saved?.token === this.held.token) this.#saved.set({ ...saved, ...changes });
  }

  /** Forgets the token. One that another tab has stored since is left alone. */
  drop() {
    if (this.#saved.get()?.token === this.held?.token) this.#saved.set(null);
    this.held = null;
    this.#stored = this.awaitsHandOver = false;
  }

  /** Stops for good. With `erase`, no later page gets the conversation either. */
  end(erase) {
    this.#ended = true;
    if (erase) this.#saved.set(null);
  }

  async #open() {
    const saved = this.#saved.get();
    const opened = saved?.buyer === this.buyer ? saved : await this.#ask();
    if (this.#ended) return;
    this.awaitsHandOver = false;
    if (!opened) return;
    const same = opened === saved ? saved : opened.id === this.held?.id && this.held;
    this.held = { seen: 0, language: this.page.language, ...same, id: opened.id, token: opened.token, buyer: this.buyer };
    this.#saved.set(this.held);
    this.#stored = Boolean(this.#saved.get());
  }

  /** Returns `{id, token}`, or null if the shop does not know the buyer and the guest's chat goes on. */
  async #ask() {
    const { productId, language, sessionUrl, identity } = this.page;
    const body = { product_id: productId || null, language };
    if (this.buyer && (identity || sessionUrl)) {
      const url = identity ? new URL("bridge/session", this.server) : sessionUrl;
      const guest = this.held ? { id: this.held.id, token: this.held.token } : undefined;
      try {
        return await call(url, { method: "POST", body: { ...body, identity, guest } });
      } catch (error) {
        if (error.status !== 401) throw error;
      }
    }
    return this.held ? null : call(new URL("v1/conversations", this.server), { method: "POST", body });
  }
}
