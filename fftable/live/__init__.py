"""Telling open pages that their view has changed."""
