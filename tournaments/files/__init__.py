"""Spreadsheets and archives, in and out."""
