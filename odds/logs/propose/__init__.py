"""Propose a layout from a sample of a log. All guessing about columns is done here."""
