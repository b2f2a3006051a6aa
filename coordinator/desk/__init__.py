"""Work handed to people: the inbox, tickets, unanswered questions, and who may see to them."""
