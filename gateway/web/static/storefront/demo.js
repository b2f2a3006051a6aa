// The demo storefront's buttons, which all speak to the widget.
const productOf = (node) => node.closest("[data-product-id]")?.dataset.productId;

for (const button of document.querySelectorAll("[data-ask]")) {
  button.addEventListener("click", () => Zhanggui.ask(button.dataset.ask, productOf(button)));
}
for (const button of document.querySelectorAll("[data-price]")) {
  button.addEventListener("click", () => Zhanggui.price(productOf(button), button.dataset.price));
}

const form = document.querySelector("[data-add]");
if (form) {
  const offers = [...form.querySelectorAll("[data-variant]")];
  const chosen = () => Object.fromEntries(new FormData(form));
  const offerWith = (options) =>
    offers.find(({ dataset }) => Object.entries(options).every(([name, value]) => JSON.parse(dataset.options)[name] === value));

  const show = () => {
    const fitting = offerWith(chosen());
    for (const offer of offers) offer.hidden = offer !== fitting;
    for (const input of form.querySelectorAll("input")) {
      input.disabled = !offerWith({ ...chosen(), [input.name]: input.value });
    }
  };
  form.addEventListener("change", show);
  show();

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const title = [form.dataset.add, ...Object.values(chosen())].join(" ");
    Zhanggui.add(productOf(form), title, { variant_id: offerWith(chosen()).dataset.variant });
  });
}
