"""Accounts, officials and invitations."""
