"""What shows while no campaign is open."""
