"""A maze: floors that the party walks in the first person, as one step of a run."""
