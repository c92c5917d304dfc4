"""The steps of reading that both puzzles share: bytes to lines, lines to pieces, a piece to its cells."""
