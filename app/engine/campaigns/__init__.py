"""The campaign modes, and what they share."""
