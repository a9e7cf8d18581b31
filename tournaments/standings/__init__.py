"""What follows from the results: standings, ties, qualifiers, brackets and progress."""
