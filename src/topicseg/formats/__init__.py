"""File formats: each module reads its format, writes it, or both."""
