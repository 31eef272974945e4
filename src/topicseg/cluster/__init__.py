"""Clustering: arrays in, arrays out."""
