"""The check of a scoreboard."""
