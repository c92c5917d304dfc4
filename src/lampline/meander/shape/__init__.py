"""Meanders in any shape: a board from an image, and the trimming that gives it a solution."""
