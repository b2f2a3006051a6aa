id: outfitters
name: Fernhill Outfitters
currency: USD
language: en
timezone: America/Denver
checkout_url: https://fernhill.example/checkout/{quote_id}
