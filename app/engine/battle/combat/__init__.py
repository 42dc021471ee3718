"""The combat helper: blows, their exact odds, and quick tests."""
