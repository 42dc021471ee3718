"""What goes on paper, or into a chat. Each printout is a page, and holds what its seat knows."""
