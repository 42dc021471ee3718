"""A scenario's brief and its counters."""
