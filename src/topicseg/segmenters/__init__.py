"""Methods that cut one text into consecutive segments, one module each."""
