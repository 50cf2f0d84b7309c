"""The games' rules, and the Django app that shows them."""
