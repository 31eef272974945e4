# The hooks use the project's own environment, so they run the same versions as CI.
repos:
  - repo: local
    hooks:
      - id: lint
        name: ruff, snakefmt, import directions and mypy
        entry: make lint
        language: system
        pass_filenames: false
