"""Training the default segmenter's shipped weights."""
