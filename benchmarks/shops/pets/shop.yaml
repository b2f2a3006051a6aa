# An invented shop for benchmarks/conversations.jsonl, with a marketplace's long titles.
id: benchmark-pets
name: 毛栗子宠物用品专营店
currency: CNY
language: zh
timezone: Asia/Shanghai
checkout_url: https://shop.example/checkout?quote={quote_id}
price_protection_days: 15
