"""What segmenters share: their input and output, bands of scores, optimal splits and limits."""
