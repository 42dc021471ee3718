"""The Turf War part of the campaign's screen."""
