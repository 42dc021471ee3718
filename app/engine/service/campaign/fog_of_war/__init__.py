"""The Fog of War part of the campaign's screen."""
