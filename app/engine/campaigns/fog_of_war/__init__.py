"""The Fog of War campaign, whose secrets Wyrdtable keeps."""
