"""Brings a campaign of an older format up to date."""
