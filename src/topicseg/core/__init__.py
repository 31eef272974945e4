"""What every layer shares: errors, options, results and the segmentation."""
