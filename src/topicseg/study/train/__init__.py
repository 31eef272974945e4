"""The stage that trains the weights that ship: the segmenter, word vectors and title ranker."""
