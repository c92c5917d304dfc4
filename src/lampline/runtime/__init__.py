"""Limits, progress, executors, checkpoints and atomic files."""
