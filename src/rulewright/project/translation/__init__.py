"""A translation: a variant with its own chapters and wording, over the same rules."""
