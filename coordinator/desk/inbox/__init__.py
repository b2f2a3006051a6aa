"""The inbox: queues for staff, the history of every conversation, notes and saved replies."""
