"""Spells and prayers at the table: who can cast what, the cast, and what stops it."""
