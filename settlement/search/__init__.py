"""Finding the cheapest plan. `cheapest.py` tells the whole story; the rest are its parts."""
