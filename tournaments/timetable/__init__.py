"""The day in the hall: the grid of rooms, their numbered tables, and the board for today."""
