"""An olympiad's list of people: their details, short names, merging and anonymising."""
