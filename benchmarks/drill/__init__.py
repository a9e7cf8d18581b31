"""The fault drill: clients enter results while the site's processes are killed."""
