"""Chooses a sensible command for whoever is next: the move that is worth most for each tick.

Worth is measured in hp, from what a move's effects say and never from its name.
"""
