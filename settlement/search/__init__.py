"""The search for the cheapest plan. Start reading at `cheapest.py`."""
