"""What every feature shares: permissions, transactions, the log, the cache and base views."""
