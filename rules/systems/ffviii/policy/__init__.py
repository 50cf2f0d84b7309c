"""Chooses a sensible command for whoever's turn it is.

Worth is measured in hit points, from what a move's art says and never from its name.
"""
