id: clothier
name: Marlow Clothing
currency: USD
language: en
timezone: America/New_York
checkout_url: https://marlow.example/checkout/{quote_id}
