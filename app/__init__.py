"""Wyrdtable, a desktop assistant for Mordheim."""

VERSION = "2.0.0"
