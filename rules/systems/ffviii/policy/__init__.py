"""Chooses a sensible command for whoever's turn it is.

Worth is reckoned in hit points, from what a deed's art says and never from its name.
"""
