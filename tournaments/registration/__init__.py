"""Players entering an event themselves, and the waiting list."""
