"""Turns the paths, strings and records that a user passes into documents."""
