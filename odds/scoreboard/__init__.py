"""The five roads: the scoreboards that a baccarat table shows."""
