"""A battle in ranks: everyone declares, and then the round is played out."""
