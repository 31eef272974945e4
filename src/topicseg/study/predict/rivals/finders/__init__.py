"""The theme finders that people use today."""
