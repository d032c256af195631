"""A table as terminal text, markup, JSON or a file. Knows no baccarat."""
