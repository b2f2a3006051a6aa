// Swaps in the states of the chosen country. Without this, the page does so when it is sent.
const form = document.querySelector("form");

form.country.addEventListener("change", async () => {
  const country = form.country.value;
  const address = new URL(location);
  address.searchParams.set("country", country);
  const text = await (await fetch(address)).text();
  const field = new DOMParser().parseFromString(text, "text/html").getElementById("region");
  if (!field || form.country.value !== country) return;
  const typed = form.state.tagName === "INPUT" ? form.state.value.trim().toLowerCase() : "";
  document.getElementById("region").replaceWith(field);
  const names = (option) => [option.value.toLowerCase(), option.text.toLowerCase()];
  const match = [...(form.state.options ?? [])].find((option) => names(option).includes(typed));
  if (match) match.selected = true;
});
