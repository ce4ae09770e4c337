"""Sheets out, spreadsheets in, and backups."""
