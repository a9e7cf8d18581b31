"""Importing and exporting spreadsheets and archives."""
