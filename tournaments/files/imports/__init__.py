"""People, entries, results and final rankings from a table, with a preview."""
