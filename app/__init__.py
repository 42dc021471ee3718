"""Wyrdtable, a desktop assistant for Mordheim."""

VERSION = "1.0.0"
