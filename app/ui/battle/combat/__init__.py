"""The combat helper, quick tests and the dice tray."""
