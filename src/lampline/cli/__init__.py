"""The command line. Each verb is written once, for both kinds of puzzle."""
