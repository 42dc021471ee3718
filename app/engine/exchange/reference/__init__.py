"""The rules reference: every item, skill, spell, table and ruling, in one search."""
