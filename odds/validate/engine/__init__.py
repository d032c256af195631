"""Running engines, and the test vectors for those that cannot be run."""
