"""Exact results: odds and edges, removal, closed forms and pay-table solving."""
