"""The reader of promotions.yaml."""
