"""Checks the config, and works out which jobs it asks for."""
