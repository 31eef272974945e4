"""Cuts one document into segments. `run.py` calls these in order:

1. `request.py` checks the options, and `../units.py` splits the text into units.
2. `analyse.py` runs the segmenter, once `oversized.py` has broken up any units that are too large.
3. `limits.py` chooses the cuts, unless `corrected.py` takes them from a table of contents.
4. `build.py` makes the segments, with `titles.py` and, for the text to embed, `context.py`.
5. `minutes.py` adds the bullets, if the output has any.
"""
