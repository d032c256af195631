"""A sheet as coups with their claims. It settles how to read a log, and reports on nothing."""
