"""The stage that turns corpora into counts, concept spaces and sentence vectors."""
