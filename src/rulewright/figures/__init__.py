"""Tables, charts, entries and dice, as chapters, screens and sheets place them."""
