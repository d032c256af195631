"""The math report as a workbook with working formulas."""
