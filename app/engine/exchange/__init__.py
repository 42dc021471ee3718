"""What goes in and out: other tools' rosters, JSON, and the chronicle as a page."""
