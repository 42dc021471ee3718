"""Turf War: pins on a map of streets, and a fight wherever two meet.

The battle and post-battle rules are imported inside the actions that use them, so that a map can
be painted before they load.
"""
