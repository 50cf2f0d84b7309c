"""The battle: a command menu, in an order set by one open-ended Speed roll."""
