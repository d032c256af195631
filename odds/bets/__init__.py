"""Bets as data: the condition language, pay tables, games and the catalogue."""
