# snakemake --profile profiles/slurm
# Each job takes one thread, and its rule states its memory and run time. Downloads stay on the submitting node.
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 30
# Add your site's settings, for example:
# default-resources: {slurm_account: my_account, slurm_partition: short}

# Jobs of a few seconds each are sent several at a time. `cores` caps the size of such a bundle.
cores: 8
groups:
  - read_corpus=read
  - count_terms=prepare
  - build_orders=prepare
  - build_cell=vary
  - build_controlled=vary
  - project=project
  - roget_vectors=project
  - find_cuts=cut
  - find_themes=cluster
  - score_cuts=score
  - score_themes=score
  - describe=score
  - estimate=estimate
  - write_table=show
  - draw_figure=show
  - analyse=analyse
group-components:
  - read=4
  - prepare=4
  - vary=4
  - project=8
  - cut=16
  - cluster=4
  - score=8
  - estimate=16
  - analyse=8
  - show=16
