"""Random Happenings: the deck, and the scenes that its entries play."""
