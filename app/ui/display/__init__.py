"""The table display: a second window, for a television."""
