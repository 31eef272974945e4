"""Cut long texts and transcripts into topics."""
