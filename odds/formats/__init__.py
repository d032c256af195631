"""Files to plain rows, and one table model to every output format. Knows no baccarat."""
