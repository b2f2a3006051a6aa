"""Order sheets, as marketplaces export them."""
