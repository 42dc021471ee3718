"""Warbands and their rosters."""
