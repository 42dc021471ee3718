"""A campaign without a map: rosters, battles and standings."""
