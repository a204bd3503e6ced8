"""Fits a screen to its panels, cards to their faces, and a zine to its pages."""
