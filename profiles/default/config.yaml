__use_yte__: true
__definitions__:
  - import os, sys
# Snakemake lets this profile win over one given with --profile, so `cores` steps aside for Slurm's.
?if not any("slurm" in os.path.basename(x.rstrip("/")) for x in [*sys.argv[1:], os.getenv("SNAKEMAKE_PROFILE", "")]):
  cores: all
  # Snakemake works out the params of every ready job anew, each time that it picks one.
  scheduler-subsample: 24
# The workflow holds a lock of its own, which a crash cannot leave behind.
nolock: true
rerun-incomplete: true
# One failed download must not stop the experiments that do without it.
keep-going: true
scheduler: greedy
