"""Seating, publishing and taking back rounds."""
