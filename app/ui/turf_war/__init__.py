"""The Turf War map screen."""
