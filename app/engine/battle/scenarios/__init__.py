"""Scenarios: their set-up, their counters, and the awards at the end."""
