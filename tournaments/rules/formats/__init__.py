"""The formats of a stage: one class for each, and their registry."""
