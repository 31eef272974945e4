"""The code behind the workflow. Each stage is a folder, named like its rule file.

The stages are data, vectors, predict, score and report, with train and holdout for the default
segmenter. docs/architecture.md describes them and the other folders.
"""
