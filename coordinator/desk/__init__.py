"""The staff desk: the inbox, handoffs, tickets, unanswered questions and staff keys."""
