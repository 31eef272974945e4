"""Numbers that stand for text."""
