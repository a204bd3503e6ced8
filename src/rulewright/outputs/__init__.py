"""A folder for each thing that a build can make. `output.Output` is what they have in common."""
