// The second step: the shop's name, shipping, returns and policies.
import { button, h, request, words } from "../desk/kit.js";
import { identity, returns, shipping } from "../desk/pages/settings/sections.js";
import { Draft, section } from "../desk/pages/shop/draft.js";
import { form } from "../desk/ui/forms.js";

const t = words({
  shop: ["基本信息", "The basics"],
  policies: ["店铺政策", "Policies"],
  policiesNote: ["把现有的政策粘贴进来，AI 客服会照着回答。", "Paste the policies that you have, and the assistant answers from them."],
  heading: ["标题", "Heading"],
  headingHint: ["内容里已有小标题的，这里可以不填。", "Leave it blank if the text has headings of its own."],
  text: ["内容", "Text"],
  addPolicy: ["再加一项政策", "Add a policy"],
  returnsHeading: ["退换货政策", "Returns and refunds"],
  create: ["开店", "Create the shop"],
  back: ["上一步", "Back"],
});

/** `typed` keeps what was entered, and is filled from the reading for each new currency. */
export function details(reading, typed, back, next) {
  if (typed.currency !== reading.currency) {
    const rows = reading.store_ships ? [] : [{}];
    typed.value = { rows, policies: [{}], ...typed.value, ...reading.form };
    typed.currency = reading.currency;
  }
  const draft = new Draft(typed.value);
  const submit = async () => next(await (await request("/setup/shop", { method: "POST", body: JSON.stringify(draft.value) })).json());
  const policy = (at) => [draft.text([...at, "heading"], { label: t("heading"), placeholder: t("returnsHeading"), hint: t("headingHint") }), draft.prose([...at, "text"], { label: t("text"), rows: 5 })];
  const element = form({ submit, label: t("create"), extra: [h("span.grow"), button(t("back"), back, ".quiet")] },
    section(t("shop"), "", identity(draft)),
    !reading.store_ships && shipping(draft),
    returns(draft),
    section(t("policies"), t("policiesNote"), draft.rows("policies", { draw: policy, fresh: () => ({}), add: t("addPolicy") })));
  element.classList.add("editor");
  return element;
}
