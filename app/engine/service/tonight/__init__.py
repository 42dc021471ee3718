"""The board of a club night."""
