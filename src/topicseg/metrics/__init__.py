"""Scores of a segmentation, and their intervals."""
