"""The keys that sign quotes and hide buyers' ids."""
