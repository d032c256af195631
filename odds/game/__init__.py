"""Cards, shoes, the tableau and the enumerator: frozen, with no files and no tables."""
