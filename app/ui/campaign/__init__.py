"""The campaign's own screen: the map with its panel, or the league table."""
