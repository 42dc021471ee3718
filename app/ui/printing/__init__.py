"""Roster sheets, cards and the map, as PDF and on a printer."""
