"""The sheet for a group's own lists, tables and decks."""
