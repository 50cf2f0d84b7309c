"""Battles: commands, events, secrecy and storage."""
