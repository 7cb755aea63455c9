"""True games at a model table, followed by a careless scorer. Run: python -m tests.support.slips

The tables are written from the rules, and import nothing of the engine. The scorer misses, doubles
and misattributes taps, and repairs them in every way that the screens offer.
"""
