"""The code behind the workflow. Each stage is a folder, named like its rule file.

The stages are data, vectors, predict, score, analysis and report.
docs/architecture.md describes them and the other folders.
"""
