"""The handbook as an EPUB 3, for e-readers and phones."""
