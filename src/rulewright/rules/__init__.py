"""Tables, options, mechanics, derived tables and claims."""
