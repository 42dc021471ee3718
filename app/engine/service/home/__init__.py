"""Warbands that go home between nights, and come back."""
