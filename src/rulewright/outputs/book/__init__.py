"""Pages that are bound: the handbook, its press cover, the zine and the mini-zine."""
