"""The ranker of titles. It is trained on real headings: docs/model_card.md says on which.

One small network gives each term of a segment its chance of being in the heading. A second gives
each noun phrase the F1 that it is expected to have against the heading.
"""
