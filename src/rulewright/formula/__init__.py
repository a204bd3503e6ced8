"""The formula language: grammar, syntax tree, checks and evaluation."""
