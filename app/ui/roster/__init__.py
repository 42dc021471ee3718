"""The warbands screen: rosters, the market, and the sheets that edit them."""
