"""A campaign's maps, and the editor in which they and its encounters' maps are drawn."""
