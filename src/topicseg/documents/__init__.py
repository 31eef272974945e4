"""A user's own files in, results out."""
