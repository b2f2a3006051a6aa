// The chat's window and its launcher: opening and closing, the theme, and a phone's Back button.
import { el, icon, iconButton } from "./dom.js";
import { kept } from "./session.js";

const PHONE = matchMedia("(max-width: 520px), (max-height: 480px)"); // as in widget.css
const DARK = matchMedia("(prefers-color-scheme: dark)");

export class Frame {
  /** `on` has `shown(open)` and `askForPerson()`. `content` goes under the header. */
  constructor({ server, shop, mode, theme, say, on }, content) {
    Object.assign(this, { say, on, fillsPage: mode === "page" });
    this.wasOpen = kept("sessionStorage", `zhanggui:${server}:open`);
    this.returnTo = kept("sessionStorage", `zhanggui:${server}:return`);
    this.status = el("p.status", { role: "status" });
    this.offline = el("p.offline", { role: "status" }, say("offline"));
    this.badge = el("span.badge");
    this.launcher = el("button.launcher", { "aria-haspopup": "dialog", onclick: () => this.open() }, icon("chat"), el("span.label", {}, say("launch")), this.badge);
    const header = el(
      "header",
      {},
      el("span.seal", { "aria-hidden": "true" }, [...shop][0]),
      el("div", {}, el("h2", {}, shop), this.status),
      el("button.person", { onclick: on.askForPerson, title: say("person") }, icon("person"), el("span.label", {}, say("person"))),
      iconButton(".close", "close", say("close"), () => this.close()),
    );
    const attributes = { role: this.fillsPage ? "main" : "dialog", "aria-label": shop, "data-mode": mode, tabindex: -1, hidden: true };
    this.window = el("section.window", { ...attributes, onkeydown: (event) => this.#key(event) }, header, this.offline, content);

    const paint = () => {
      const dark = theme === "dark" || (theme !== "light" && DARK.matches);
      for (const node of [this.window, this.launcher]) node.classList.toggle("dark", dark);
    };
    paint();
    DARK.addEventListener("change", paint);
    window.addEventListener("popstate", () => this.#coversPage && this.#show(this.#isInHistory));
    window.addEventListener("zhanggui:signin", () => this.returnTo.set(location.pathname));
    for (const event of ["resize", "scroll"]) window.visualViewport?.addEventListener(event, () => this.#fit());
  }

  get isOpen() {
    return !this.window.hidden;
  }

  /** Opens as the last page left it. On a phone it would hide the next page, so there only Back or a sign-in reopens it. */
  restore() {
    if (this.returnTo.get() === location.pathname) {
      this.returnTo.set(null);
      return this.open();
    }
    this.#show(this.fillsPage || (PHONE.matches ? this.#isInHistory : Boolean(this.wasOpen.get())));
  }

  open() {
    if (this.#coversPage && !this.#isInHistory) history.pushState({ ...history.state, zhanggui: true }, "");
    this.#show(true);
    const typing = matchMedia("(hover: hover)").matches; // or a keyboard would cover the chat
    (typing ? this.window.querySelector("textarea") : this.window).focus({ preventScroll: true });
  }

  close() {
    if (this.isOpen && this.#isInHistory) history.back();
    this.#show(false);
    this.launcher.focus();
  }

  owner(owner) {
    this.window.dataset.owner = owner;
    this.status.textContent = this.say("owner")[owner];
  }

  unread(count) {
    this.launcher.classList.toggle("unread", count > 0);
    this.badge.replaceChildren(...(count ? [count > 9 ? "9+" : count, el("span.label", {}, this.say("unread"))] : []));
  }

  get #coversPage() {
    return PHONE.matches && !this.fillsPage;
  }

  get #isInHistory() {
    return Boolean(history.state?.zhanggui);
  }

  #show(open) {
    this.window.hidden = !open;
    this.launcher.hidden = open;
    if (!this.fillsPage) {
      this.window.setAttribute("aria-modal", this.#coversPage);
      this.wasOpen.set(open);
    }
    this.#fit();
    this.on.shown(open);
  }

  /** Safari's keyboard covers the page rather than shrinking it. */
  #fit() {
    const { height, offsetTop, scale } = window.visualViewport ?? {};
    const covered = PHONE.matches && scale === 1 && height < innerHeight - 1;
    Object.assign(this.window.style, { height: covered ? `${height}px` : "", top: covered ? `${offsetTop}px` : "" });
  }

  #key(event) {
    event.stopPropagation(); // the host's shortcuts cannot tell that the shopper is typing
    if (event.key === "Escape" && !event.isComposing && !this.fillsPage) this.close();
    if (event.key !== "Tab" || !this.#coversPage) return;
    const stops = [...this.window.querySelectorAll("button")].filter((each) => each.offsetParent);
    const [edge, other] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
    if (event.target !== edge && event.target !== this.window) return;
    event.preventDefault();
    other.focus();
  }
}
