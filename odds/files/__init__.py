"""Shoe, bet and game files, and the catalogue: text becomes nouns here."""
