"""Club nights and tournaments: entering, drawing rounds, and reading the results."""
