"""Documents written to disk: the reference tables and the math report."""
