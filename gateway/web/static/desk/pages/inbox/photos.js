// Shoppers' photos and files. They are fetched, since an image's address could not carry the key.
import { button, download, h, request, words } from "../../kit.js";
import { dialog } from "../../ui/dialogs.js";
import { glyph } from "../../ui/icons.js";

const t = words({
  photo: ["顾客发来的照片", "The shopper's photo"],
  gone: ["照片已过期或无法加载", "The photo has expired, or did not load"],
  download: ["下载附件", "Download"],
});

// A channel describes what is not text by its kind and its caption: "[image] Do you have this?"
const KIND = /^\[(\w+)\]/;
const kindName = words({
  image: ["[图片]", "[Picture]"],
  audio: ["[语音]", "[Voice note]"],
  video: ["[视频]", "[Video]"],
  document: ["[文件]", "[File]"],
  location: ["[位置]", "[Location]"],
  contacts: ["[名片]", "[Contact]"],
});

export const described = (text) => text.replace(KIND, (whole, kind) => kindName(kind, {}, whole));

const fetched = new Map();

/** Whatever type the sender declared, a browser draws this as a bitmap or not at all. */
const asPicture = (blob) => URL.createObjectURL(blob.slice(0, blob.size, "image/jpeg"));

function photo(path) {
  if (!fetched.has(path)) fetched.set(path, request(path).then((response) => response.blob()).then(asPicture));
  const lost = () => {
    fetched.delete(path);
    element.replaceWith(h("small", t("gone")));
  };
  const image = h("img", { alt: t("photo"), onerror: lost });
  const element = button(image, () => dialog({ title: t("photo"), wide: true }, h("img.enlarged", { src: image.src, alt: "" })), ".photo");
  fetched.get(path).then((address) => (image.src = address), lost);
  return element;
}

export const photos = (conversationId, ids = []) =>
  ids.length > 0 && h("div.bar", ids.map((id) => photo(`/v1/desk/conversations/${conversationId}/photos/${id}`)));

/** A line that came with a channel's file. A picture is shown, and any file can be saved. */
export function attachment(conversationId, { id, text }) {
  const path = `/v1/desk/conversations/${conversationId}/attachments/${id}`;
  const picture = text.match(KIND)?.[1] === "image";
  const caption = picture ? text.replace(KIND, "").trim() : described(text);
  return [
    picture && photo(path),
    caption && h("div.bubble", caption),
    button([glyph("download"), t("download")], () => download(path, `attachment-${id}`), ".quiet.small"),
  ];
}
