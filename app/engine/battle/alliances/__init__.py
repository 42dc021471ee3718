"""Alliances between warbands within one battle."""
