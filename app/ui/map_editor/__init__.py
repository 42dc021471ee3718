"""Choosing a map for a campaign, and drawing one."""
