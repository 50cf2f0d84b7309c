"""Changing a campaign's home-made entries without going through the workshop's pages."""

from fftable.workshop.shelf import Shelf


def put(campaign, pieces):
    Shelf(campaign).putting(pieces).store(campaign)


def withdraw(campaign, key, *, for_good=False):
    shelf = Shelf(campaign)
    shelf.withdrawing(shelf.rows[key], for_good=for_good).store(campaign)
