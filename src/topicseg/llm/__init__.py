"""Asks a language model on an OpenAI-compatible server. Start reading at server.py."""
