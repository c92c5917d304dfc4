"""Each question once: a typed request in, and its result with its JSON out."""
