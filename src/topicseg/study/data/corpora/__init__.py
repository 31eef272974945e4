"""One reader per source of labelled text."""
