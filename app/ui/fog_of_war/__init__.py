"""The Fog of War map, as the public, one warband or the games master sees it."""
