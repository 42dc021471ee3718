"""The warbands that run themselves."""
