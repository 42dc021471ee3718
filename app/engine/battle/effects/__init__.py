"""The table effects. Each module here holds its own as `EFFECTS`, and is found by that alone."""
