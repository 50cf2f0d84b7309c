"""A battle on a map."""
