"""A campaign's home-made content: its forms, its packs and its view of the reference."""
