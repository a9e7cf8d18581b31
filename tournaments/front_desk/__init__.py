"""Registering once for several events, badges, and checking people in for the day."""
