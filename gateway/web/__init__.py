"""What browsers load: server-rendered pages, and the static widget, desk and storefront."""
