"""Exact counting and uniform sampling, for either puzzle."""
