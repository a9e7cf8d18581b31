"""Long work that a worker does for a user, with a page that shows its progress."""
