"""Pictures: how pages name them, and how they are checked and cleaned before use."""
