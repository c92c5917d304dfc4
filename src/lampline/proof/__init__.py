"""A puzzle's rules as clauses, and proofs about them that an outside checker can verify."""
