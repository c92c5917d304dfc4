"""Search, optimisation and analysis, for either puzzle."""
