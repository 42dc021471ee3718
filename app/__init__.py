"""Wyrdtable, a desktop assistant for Mordheim."""
