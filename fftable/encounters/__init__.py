"""Preparing and running battles."""
