// A shopper's photos: choosing, shrinking and uploading them, and showing them in the transcript.
import { el, icon, iconButton } from "./dom.js";

const MAX_PHOTOS = 4; // in one message
const MAX_SIDE = 1600;
const REFUSALS = { 409: "photoLimit", 413: "photoTooLarge", 415: "notAPhoto", 429: "photosLater" };

/** The picture as a JPEG of modest size. Redrawing it also drops where and when it was taken. */
async function shrunk(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, MAX_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = el("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, 0, 0, width, height);
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.85));
}

/** The photos that wait beside the message box. Each is uploaded as soon as it is chosen. */
export function photoTray({ say, upload }, changed) {
  const waiting = new Map(); // by preview: the promise of its id, or of null if it failed
  const list = el("ul.previews");
  const problem = el("p.problem", { role: "alert" });
  const input = el("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
  input.onchange = () => {
    add([...input.files]);
    input.value = "";
  };

  function add(files) {
    const room = MAX_PHOTOS - waiting.size;
    problem.textContent = files.length > room ? say("photosAtOnce", { most: MAX_PHOTOS }) : "";
    for (const file of files.slice(0, room)) {
      const remove = iconButton("", "close", say("removePhoto"), () => discard(preview));
      const preview = el("li", { "aria-busy": "true" }, remove);
      list.append(preview);
      waiting.set(preview, store(file, preview));
    }
    changed();
  }

  async function store(file, preview) {
    let blob;
    try {
      blob = await shrunk(file);
      const src = URL.createObjectURL(blob);
      preview.prepend(el("img", { src, alt: say("photo"), onload: () => URL.revokeObjectURL(src) }));
      const id = await upload(blob);
      preview.removeAttribute("aria-busy");
      return id;
    } catch (error) {
      problem.textContent = say(blob ? (REFUSALS[error.status] ?? "photoNotSent") : "notAPhoto");
      discard(preview);
      return null;
    }
  }

  function discard(preview) {
    waiting.delete(preview);
    preview.remove();
    changed();
  }

  /** Waits for the uploads and empties the tray. Returns their ids, or null if one has just failed. */
  async function take() {
    const ids = await Promise.all(waiting.values());
    if (ids.includes(null)) return null;
    clear();
    return ids;
  }

  function clear() {
    problem.textContent = "";
    [...waiting.keys()].forEach(discard);
  }

  const button = iconButton(".attach", "photo", say("addPhoto"), () => input.click());
  return { node: el("div.tray", {}, list, problem, input), button, add, take, clear, size: () => waiting.size };
}

/** A line's photos. They need the token, so they are fetched and not linked. */
export function photos(ids, { say, photo }) {
  return el("div.photos", {}, ids.map((id) => {
    const onclick = () => node.setAttribute("aria-pressed", node.getAttribute("aria-pressed") !== "true");
    const node = el("button", { "aria-label": say("enlargePhoto"), "aria-pressed": "false", onclick }, icon("photo"));
    photo(id).then(
      (blob) => node.replaceChildren(el("img", { src: URL.createObjectURL(blob), alt: say("photo") })),
      () => node.replaceWith(el("small", {}, say("photoGone"))),
    );
    return node;
  }));
}
