"""Cuts one document into segments. Start reading at run.py."""
