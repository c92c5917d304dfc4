"""Services that both puzzles share. Nothing here knows either of them."""
