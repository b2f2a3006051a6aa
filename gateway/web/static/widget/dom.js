/** An element. Strings among its children are always text, never markup. */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** The address in full if it is a web address, so that `javascript:` never becomes a link. */
export function webAddress(address, base) {
  try {
    const url = new URL(address, base);
    return address && /^https?:$/.test(url.protocol) ? url.href : null;
  } catch {
    return null;
  }
}

const ICONS = {
  chat: "M4 5.5h16v11h-8l-4.5 3.5v-3.5h-3.5zM8.5 11h.01M12 11h.01M15.5 11h.01",
  close: "M6 6l12 12M18 6L6 18",
  send: "M12 19V5M6 11l6-6 6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  next: "M9 5l7 7-7 7",
  previous: "M15 5l-7 7 7 7",
  bin: "M4.5 7h15M9.5 7V4.5h5V7M6.5 7l1 13h9l1-13",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19z",
  person: "M12 12a4 4 0 100-8 4 4 0 000 8zM4.5 20c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
  photo: "M4 5h16v14H4zM4 16l5-5 4.5 4.5L16 13l4 4M15.5 9h.01",
  bag: "M5 8h14l1 12H4zM9 11V7a3 3 0 016 0v4",
  up: "M8 11v9H4v-9zM8 11l4-7.5c2 0 2.5 1.5 2.2 3L13.5 10H19c1 0 1.5 1 1.3 2l-1.5 6.5c-.3 1-1 1.5-2 1.5H8",
  down: "M16 13V4h4v9zM16 13l-4 7.5c-2 0-2.5-1.5-2.2-3l.7-3.5H5c-1 0-1.5-1-1.3-2l1.5-6.5c.3-1 1-1.5 2-1.5H16",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** A button that shows only an icon. */
export const iconButton = (classes, name, label, onclick) =>
  el(`button.icon${classes}`, { type: "button", "aria-label": label, title: label, onclick }, icon(name));

/** A product's picture, or a placeholder if it has none or it fails to load. */
export function picture(address) {
  const src = webAddress(address, location.href);
  const node = el("span.picture");
  const onerror = () => node.replaceChildren(icon("bag"));
  node.append(src ? el("img", { src, alt: "", loading: "lazy", referrerpolicy: "no-referrer", onerror }) : icon("bag"));
  return node;
}

/** A link to a product's page if it has one, and otherwise a span. */
export function pageLink(classes, address, ...children) {
  const href = webAddress(address, location.href);
  return el(`${href ? "a" : "span"}${classes}`, { href }, children);
}
