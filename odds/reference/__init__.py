"""The reference tables, for any shoes and any game."""
