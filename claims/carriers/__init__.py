"""The shop's claim against a carrier, for a late or lost parcel."""
