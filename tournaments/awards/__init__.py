"""Medals, groups, titles and certificates."""
