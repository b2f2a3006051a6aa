id: homeware
name: Hearth & Home
currency: USD
language: en
timezone: America/Chicago
