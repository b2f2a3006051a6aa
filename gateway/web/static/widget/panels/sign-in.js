import { el, icon, webAddress } from "../dom.js";

/** The way to the shop's sign-in page, if the host has named one. */
export function signIn(_, { say, signInUrl }) {
  const onclick = () => {
    const address = signInUrl.replace("{return_url}", encodeURIComponent(location.href));
    const href = webAddress(address, location.href);
    if (window.dispatchEvent(new CustomEvent("zhanggui:signin", { cancelable: true })) && href) location.assign(href);
  };
  return signInUrl && el("button.secondary.sign-in", { onclick }, icon("person"), say("signIn"));
}
