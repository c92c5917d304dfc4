"""Exact counts of blank and sparsely clued meanders, with a place in memory for every state."""
