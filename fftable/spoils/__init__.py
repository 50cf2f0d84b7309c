"""What follows a battle: its summary, the hand-out, the party's stash, and the fallen."""
