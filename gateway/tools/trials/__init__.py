"""The console's Try it page: conversations that leave no trace, and the tests saved from them."""
