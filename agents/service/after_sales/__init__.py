"""Conversations about orders already placed: their status, and requests to change them."""
