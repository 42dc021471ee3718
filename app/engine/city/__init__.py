"""Places, routes and geometry: the map that either campaign mode is played on."""
