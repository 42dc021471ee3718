"""Rosters coming in and going out, in the window."""
