"""One module for each thing that a build can make."""
