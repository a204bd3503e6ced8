"""Runs a build: plans the outputs, then replaces their files safely."""
