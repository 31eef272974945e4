"""A document in memory. The formats and the pipeline both use it, and never each other."""
