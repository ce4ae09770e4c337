"""Club nights and tournaments: their pages, files and API."""
