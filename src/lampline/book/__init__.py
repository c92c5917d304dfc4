"""Puzzle books: `plan` deals the puzzles onto pages, and `pages` and `cover` make the PDFs."""
