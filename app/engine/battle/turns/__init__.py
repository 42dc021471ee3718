"""The turn systems. Each module provides `rounds.Turns`."""
