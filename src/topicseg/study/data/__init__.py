"""The stage that downloads sources, reads corpora and builds their variants."""
