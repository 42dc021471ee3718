"""Alliances in a battle, and the table behind them."""
