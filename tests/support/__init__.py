"""What the tests share: brute force, puzzle makers, and a way to run the command."""
