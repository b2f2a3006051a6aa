for (const button of document.querySelectorAll("[data-ask]")) {
  button.addEventListener("click", () => {
    Zhanggui.setProduct(button.closest("[data-product-id]")?.dataset.productId);
    Zhanggui.ask(button.dataset.ask);
  });
}

// The pretend checkout speaks the page's language.
window.addEventListener("zhanggui:checkout", (event) => {
  event.preventDefault();
  location.assign(`${event.detail.checkout_url}?language=${document.documentElement.lang}`);
});
