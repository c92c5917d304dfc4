"""Batches of new puzzles, for either puzzle."""
