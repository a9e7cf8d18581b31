"""Fees, payments and prize money."""
