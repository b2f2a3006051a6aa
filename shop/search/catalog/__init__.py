"""Product search: the index, the thesaurus, and what a shopper requires of a product."""
