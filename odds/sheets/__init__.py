"""Any file as rows of cells. Knows no baccarat."""
