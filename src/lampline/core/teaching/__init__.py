"""What explaining, hinting, grading and generating do alike for both puzzles."""
