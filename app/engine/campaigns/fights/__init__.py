"""The life of a fight, the same in every mode."""
