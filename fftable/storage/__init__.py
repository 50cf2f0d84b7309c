"""The database as a whole: reaching it, upgrading it, and saving and loading all of it."""
