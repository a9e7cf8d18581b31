"""The API. Its endpoints call the same services and queries as the pages."""
