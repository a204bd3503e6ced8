"""A game's rules: its tables, options, mechanics, derived tables and claims."""
