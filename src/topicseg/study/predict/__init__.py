"""The stage that runs each segmenter and theme finder, and stores its predictions."""
