"""Adventures on the table: runs as activities, and what they do to the party."""
