"""From HTML to laid-out pages: the galley sets blocks, make-up places them, assembly prints."""
