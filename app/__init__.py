"""Wyrdtable, a desktop assistant for Mordheim."""

VERSION = "0.1.0"
