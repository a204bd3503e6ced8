"""Takes out of a picture all that does not show, before it goes into any file that we write."""
