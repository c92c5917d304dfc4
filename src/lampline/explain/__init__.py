"""Explanations, hints and grades, for either puzzle."""
