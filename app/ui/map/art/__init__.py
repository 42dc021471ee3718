"""The illustration of a city, drawn from its record and its seed."""
