# An invented shop for benchmarks/conversations.jsonl, laid out as a Shopify export.
id: benchmark-kitchen
name: Tarn & Ladle
currency: USD
language: en
timezone: America/Chicago
tax_included: false
checkout_url: https://shop.example/checkout?quote={quote_id}
