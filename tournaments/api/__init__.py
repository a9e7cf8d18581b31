"""The API: thin doors onto the same services and queries as the pages."""
