# Trains the weights that ship, and tests them. The Makefile's training targets run this file.

from pathlib import Path

ROOT = Path(workflow.basedir).parent
TRAINS = True


configfile: f"{ROOT}/workflow/sources.yaml"
configfile: f"{ROOT}/config.yaml"
configfile: f"{ROOT}/workflow/training.yaml"


include: "rules/common.smk"
include: "rules/data.smk"
include: "rules/train.smk"
include: "rules/holdout.smk"
include: "rules/neural.smk"


onstart:
    begin()
