// What a page shows when it has nothing, is loading, or has failed.
import { button, fill, h, paint, poll, words } from "../kit.js";
import { glyph } from "./icons.js";

const t = words({
  loading: ["加载中", "Loading"],
  failed: ["没能加载", "This didn't load"],
  retry: ["重试", "Try again"],
});

/** `actions` are the buttons or links that lead out of the empty state. */
export const empty = (title, note, { icon = "inbox", actions } = {}) =>
  h("div.empty", glyph(icon), h("strong", title), note && h("p", note), h("div.bar", actions));

export const loading = () => h("div.loading", { role: "progressbar", "aria-label": t("loading") }, h("i"), h("i"), h("i"));

export const failed = (error, retry) =>
  h("div.empty.failed", { role: "alert" },
    glyph("alert"), h("strong", t("failed")), h("p", error.message), h("div.bar", button(t("retry"), retry)));

/**
 * Polls `load`, which draws into `element`. Until it first succeeds, `element` shows that it is
 * loading, or why it failed. Returns "load now".
 */
export function watch(element, signal, seconds, load) {
  let loaded = false;
  fill(element, loading());
  const refresh = poll(signal, seconds, async () => {
    try {
      await load();
      loaded = true;
    } catch (error) {
      if (!loaded) fill(element, failed(error, refresh));
      else if (error.status <= 500) throw error; // the shell says when the server cannot be reached
    }
  });
  return refresh;
}

/** `watch`, for the usual case: draws what `ask` returns, whenever that changes. */
export const live = (element, signal, seconds, ask, draw) =>
  watch(element, signal, seconds, async () => {
    const found = await ask();
    paint(element, found, () => draw(found));
  });
