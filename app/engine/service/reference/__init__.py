"""The rules reference, as pages."""
