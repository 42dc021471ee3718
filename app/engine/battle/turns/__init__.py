"""The turn systems. Each has `advance` and `next_move`."""
