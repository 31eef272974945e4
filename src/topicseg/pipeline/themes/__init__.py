"""Finds the themes of a collection. Start reading at run.py."""
