"""Checks of other implementations: engines, hand logs and published figures."""
