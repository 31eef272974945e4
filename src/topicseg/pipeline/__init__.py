"""From a document to its units, through a method, to results. It knows no file format."""
