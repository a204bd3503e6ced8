"""Runs a build: plans the outputs, shares out the work and replaces files safely."""
