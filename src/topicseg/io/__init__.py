"""Files and folders: decoding, escaping, downloads and safe writing."""
