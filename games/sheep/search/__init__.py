"""The compiled Battle Sheep search. Use it through `games.sheep.analysis`."""
