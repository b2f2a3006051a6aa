id: cycles
name: Ferry Lane Cycles
currency: USD
language: en
timezone: America/New_York
checkout_url: https://ferrylane.example/checkout/{quote_id}
