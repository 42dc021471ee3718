"""The Fog of War campaign, with Wyrdtable as its games master."""
