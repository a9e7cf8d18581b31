"""Reading and writing the files at a destination."""
