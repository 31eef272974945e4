"""Splits strings into sentences, words, terms and phrases, and detects their language."""
