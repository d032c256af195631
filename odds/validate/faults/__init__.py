"""The faults that have a name, and the search for those that explain what was seen."""
