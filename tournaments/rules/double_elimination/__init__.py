"""Double elimination: the plan of its brackets, and where the results have taken each player."""
