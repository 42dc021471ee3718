"""A battle under way: its screen, its sheets and its moves."""
