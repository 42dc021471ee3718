"""Turf War: pins on a map of streets, and a fight wherever two meet."""
