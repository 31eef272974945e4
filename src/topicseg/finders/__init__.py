"""Methods that group the paragraphs of a collection into themes, one module each."""
