"""A league's standings and results."""
