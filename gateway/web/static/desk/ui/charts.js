// Charts that a keyboard and a screen reader can read too.
import { fill, h } from "../kit.js";

/** The content security policy bars `style` attributes, so sizes are set through the DOM. */
function sized(selector, side, share) {
  const element = h(selector);
  element.style[side] = `${100 * share}%`;
  return element;
}

/**
 * A column for each point of `{label, parts, text}`, with its `parts` stacked. A point's `text`
 * shows under the pointer, and the arrow keys move from point to point. The scale reaches `least`.
 */
export function columnChart(name, points, format, least = 1) {
  const highest = Math.max(least, ...points.map(({ parts }) => parts.reduce((sum, each) => sum + each)));
  const unit = 10 ** Math.floor(Math.log10(highest));
  const top = Math.ceil(highest / unit / 2) * unit * 2;
  const reading = h("figcaption", { "aria-live": "polite" });
  let current;
  const point = (at) => {
    current = Math.min(Math.max(at, 0), points.length - 1);
    columns.forEach((column, each) => column.classList.toggle("current", each === current));
    fill(reading, h("b", points[current].label), " · ", points[current].text);
  };
  const columns = points.map(({ parts }, at) =>
    h("div", { onpointerenter: () => point(at) }, parts.map((value) => sized("i", "height", value / top))));
  const onkeydown = ({ key }) => point(current + ({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0));
  point(points.length - 1);
  return h("figure.chart", reading,
    h("div.scale", { "aria-hidden": true }, [top, top / 2, 0].map((value) => h("small", format(value)))),
    h("div.plot", { tabindex: 0, role: "group", "aria-label": name, onkeydown }, columns),
    h("div.axis", { "aria-hidden": true }, [0, points.length >> 1, -1].map((at) => h("small", points.at(at).label))));
}

/** A bar for each `[label, value]`, in proportion to the largest. */
export function barList(rows, format) {
  const most = Math.max(1, ...rows.map(([, value]) => value));
  return rows.map(([label, value]) => h("div.ranked", sized("i", "width", value / most), h("span", label), h("b", format(value))));
}
