"""Turns text into numbers: counts, LSA, concepts, embeddings and the features of titles."""
