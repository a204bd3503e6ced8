"""Compiles a sheet's formulas into steps that both Python and JavaScript can follow.

No formula runs in the PDF or the browser. Each step is worked out here for every value of its
inputs, so a sheet's script only looks results up and adds them.
"""
