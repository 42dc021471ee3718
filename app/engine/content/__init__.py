"""Typed rule data, and the loader for packs."""
