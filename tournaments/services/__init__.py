"""Every change to the data: one transaction each, with its permission check and log entry."""
