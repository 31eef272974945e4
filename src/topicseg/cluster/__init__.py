"""Clustering algorithms. They take arrays and return arrays, and know nothing of text."""
