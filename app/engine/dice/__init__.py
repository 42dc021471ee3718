"""Dice expressions, and asking players for rolls and choices."""
