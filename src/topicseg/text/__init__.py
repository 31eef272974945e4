"""Sentences, terms and language."""
