"""Every read that is more than one line. Queries load rows and call the rules."""
