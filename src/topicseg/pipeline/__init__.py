"""Splits a document into units, runs a method on them, and builds the results."""
