"""The values that all other packages pass around: grids, results, steps and errors."""
