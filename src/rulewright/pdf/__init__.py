"""From HTML to paper: typeset, audit, stitch, fit, impose and preflight."""
