"""Hand logs."""
