"""Fitting the default segmenter to segmented examples: the shipped weights, or a user's own."""
