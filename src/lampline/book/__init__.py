"""Puzzle books: `proofs` vets the puzzles, `plan` deals them onto pages, and `binding` makes the PDF."""
