"""Seeded changes to a corpus that keep its gold boundaries aligned."""
