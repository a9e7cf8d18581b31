"""The broker and the cache of a laptop: SQLite files that its processes share."""
