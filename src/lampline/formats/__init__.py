"""Reading and writing that both puzzles share."""
