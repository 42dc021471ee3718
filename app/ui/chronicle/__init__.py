"""The story so far, and publishing it."""
