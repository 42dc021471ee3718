"""Rosters read from other tools and from spreadsheets, and written out again."""
