"""Invite phones: the laptop's side of the web host."""
