// Shoppers' photos. They are fetched, since an image's address could not carry the key.
import { button, h, request, words } from "../../kit.js";
import { dialog } from "../../ui/dialogs.js";

const t = words({
  photo: ["顾客发来的照片", "The shopper's photo"],
  gone: ["照片已过期或无法加载", "The photo has expired, or did not load"],
});

const fetched = new Map();

function photo(path) {
  if (!fetched.has(path)) fetched.set(path, request(path).then((response) => response.blob()).then(URL.createObjectURL));
  const image = h("img", { alt: t("photo") });
  const element = button(image, () => dialog({ title: t("photo"), wide: true }, h("img.enlarged", { src: image.src, alt: "" })), ".photo");
  fetched.get(path).then((address) => (image.src = address), () => {
    fetched.delete(path);
    element.replaceWith(h("small", t("gone")));
  });
  return element;
}

export const photos = (conversationId, ids = []) =>
  ids.length > 0 && h("div.bar", ids.map((id) => photo(`/v1/desk/conversations/${conversationId}/photos/${id}`)));
