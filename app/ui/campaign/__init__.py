"""The panels and sheets that both map campaigns share."""
