cores: all
# The workflow holds a lock of its own, which a crash cannot leave behind.
nolock: true
rerun-incomplete: true
# One failed download must not stop the experiments that do without it.
keep-going: true
scheduler: greedy
