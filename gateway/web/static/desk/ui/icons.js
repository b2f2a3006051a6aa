// Line icons on a grid of 24.
import { h } from "../kit.js";

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const RING = circle(12, 12, 9);

const PATHS = {
  alert: "M12 4 3 20h18zM12 10v4M12 17v.1",
  back: "m15 5-7 7 7 7",
  bell: "M4 17h16l-2-3v-4a6 6 0 0 0-12 0v4zM10 20h4",
  book: "M12 6C10 4 6 4 3 5v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  box: "M12 3 4 7v10l8 4 8-4V7zM4 7l8 4 8-4M12 11v10",
  calculator: "M5 3h14v18H5zM8 7h8M8 12h1M15 12h1M11.5 12h1M8 16h1M15 16h1M11.5 16h1",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  check: `${RING}M8 12l3 3 5-6`,
  close: "M6 6l12 12M18 6 6 18",
  download: "M12 4v11M7 11l5 5 5-5M4 20h16",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  flask: "M9 3h6M10 3v7L4 20h16l-6-10V3M7 15h10",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.300c-1 .5-1 1-1 2M12 17v.1`,
  history: `${RING}M12 7v5l3 2`,
  home: "M3 11l9-8 9 8M5 10v10h5v-6h4v6h5V10",
  inbox: "M3 13l3-8h12l3 8v6H3zM3 13h5l1 3h6l1-3h5",
  info: `${RING}M12 11v5M12 8v.1`,
  menu: "M4 6h16M4 12h16M4 18h16",
  next: "m9 5 7 7-7 7",
  page: "M6 3h8l4 4v14H6zM9 12h6M9 16h6",
  people: `${circle(9, 8, 3.5)}M3 20a6 6 0 0 1 12 0M16 5a3.5 3.5 0 0 1 0 6M18 15a6 6 0 0 1 3 5`,
  play: `${RING}M10 8.5v7l6-3.5z`,
  plug: "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4",
  plus: "M12 5v14M5 12h14",
  quote: "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5",
  search: `${circle(11, 11, 6.5)}M16 16l4.5 4.5`,
  settings: `M4 7h8M18 7h2M4 17h2M12 17h8${circle(15, 7, 2.5)}${circle(9, 17, 2.5)}`,
  shield: "M12 3 4 6v6c0 4 3 7.5 8 9 5-1.5 8-5 8-9V6zM9 12l2 2 4-4",
  spell: "M3 16 8 4l5 12M5 12h6M12 18l3 3 6-8",
  tag: "M3 4h9l9 9-8 8-10-9zM8 8.5v.1",
  ticket: "M3 6h18v4a2 2 0 0 0 0 4v4H3v-4a2 2 0 0 0 0-4zM14 7v1M14 11.5v1M14 16v1",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  truck: `M5 17H2V6h12v11H9M14 9h4l4 4v4h-2${circle(7, 17.5, 2)}${circle(18, 17.5, 2)}`,
  undo: "M8 4 4 8l4 4M4 8h10a6 6 0 0 1 0 12H8",
  upload: "M12 16V5M7 9l5-5 5 5M4 20h16",
};

export const glyph = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] ?? PATHS.page }));
