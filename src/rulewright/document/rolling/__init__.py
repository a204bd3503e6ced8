"""Random tables whose results hold dice or name other tables."""
