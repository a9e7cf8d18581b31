"""A whole olympiad as one file, which any later release can import."""
