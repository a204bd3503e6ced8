"""How a book looks: its theme, fonts, colours, page design and templates."""
