"""Compiles a sheet's formulas into steps that both Python and JavaScript can follow."""
