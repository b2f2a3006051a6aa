"""What the shop remembers: of this conversation, of this buyer, and of its best salespeople."""
