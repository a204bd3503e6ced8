"""A GM screen as HTML: its blocks, and the pages that hold them."""
