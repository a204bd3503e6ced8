"""Work on finished pages: stitch them into one file, impose, convert for press and preflight."""
