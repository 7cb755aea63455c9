"""Use cases. They join the rules to the store, and bring in the clock and chance."""
