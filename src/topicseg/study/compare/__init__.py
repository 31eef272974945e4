"""The command `compare`: one method of the user's against the committed run, without Snakemake."""
