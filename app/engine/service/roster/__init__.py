"""The Warbands screen: rosters, the market, the ledger and the founding of a warband."""
