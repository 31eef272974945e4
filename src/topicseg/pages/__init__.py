"""Self-contained web pages of results."""
