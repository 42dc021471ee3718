"""The campaign's story as a seat knows it: on screen, on a phone, and written out as files."""
