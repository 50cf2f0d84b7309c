"""The files that people bring, and the character file."""
