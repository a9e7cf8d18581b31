"""Importing people, entries, results and final rankings from a spreadsheet, with a preview."""
