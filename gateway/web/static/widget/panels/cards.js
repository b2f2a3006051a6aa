import { el, webAddress } from "../dom.js";

export function cards(products, tools) {
  return el("ol.cards", {}, products.map((product) => card(product, tools)));
}

function card({ title, note, total, currency, ...links }, { say, money, send }) {
  const [image, url] = [links.image, links.url].map((link) => webAddress(link, location.href));
  return el(
    "li.panel.card",
    {},
    el(
      "button",
      { onclick: () => send(say("askAbout", { title })) },
      image && el("img", { src: image, alt: "", loading: "lazy", referrerpolicy: "no-referrer" }),
      el("span.about", {}, el("b", {}, title), note && el("small", {}, note)),
      el("span.cost", {}, el("b", {}, money(total, currency)), el("small", {}, say("each"))),
    ),
    url && el("a.link", { href: url }, say("details")),
  );
}
