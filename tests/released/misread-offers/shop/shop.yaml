id: corner
name: Corner Shop
currency: USD
language: en
checkout_url: https://corner.example/checkout/{quote_id}
