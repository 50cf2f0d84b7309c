"""The policy on a map: where to stand, where to aim and which way to go."""
