"""Finds a grid of square cells in a picture, and reads digits. It needs the `vision` extra."""
