"""What the simulator has each side declare."""
