"""Puzzle books: `plan` deals the puzzles onto pages, and `pages` makes the PDF."""
