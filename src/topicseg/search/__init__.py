"""Dynamic programming that finds the best segmentation for given scores."""
