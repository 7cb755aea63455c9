"""True games at a model table, followed by a careless scorer. Run: python -m tests.support.slips

The tables are written from the rules, and import nothing of the engine. The scorer misses, doubles
and misattributes taps, and repairs only by saying what is on the table and answering what is asked.
"""
