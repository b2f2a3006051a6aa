import { fill, h, tabs, words } from "../../kit.js";
import { failed, loading } from "../../ui/states.js";
import { drawn, Edit } from "../shop/saving.js";
import { bargaining } from "./bargaining.js";
import { afterSales, general, hours, shipping } from "./sections.js";

const t = words({
  title: ["设置", "Settings"],
  lead: ["保存后立即生效，可以在“修改记录”里撤销。", "Each change is live once you save it, and can be undone in History."],
  shop: ["店铺", "Shop"],
  shipping: ["运费", "Shipping"],
  returns: ["退换货", "Returns"],
  hours: ["客服时间", "Hours"],
  bargaining: ["议价", "Bargaining"],
});

export const title = t("title");
export const icon = "settings";
export const group = "manage";
export const lead = t("lead");
export const merchantOnly = true;

const FORMS = { shop: general, shipping, returns: afterSales, hours };

export function show(root, signal, id) {
  const names = [...Object.keys(FORMS), "bargaining"];
  const [chosen, body] = [names.includes(id) ? id : "shop", h("div.stack", loading())];
  fill(root, tabs("settings", names, chosen, t), body);
  if (chosen === "bargaining") return bargaining(body, signal);
  return drawn(body, async (again) => {
    const edit = Edit.left() ?? (await Edit.load(chosen === "shipping" ? "shipping" : "settings", ""));
    return edit.page({ done: again }, FORMS[chosen](edit));
  }).catch((error) => fill(body, failed(error, () => show(root, signal, id))));
}
