"""Keeping a phone in step with a server. Both ways, what travels is a parcel."""
