"""The campaign's own screen: the map or the league table, its fights, and the order of play."""
