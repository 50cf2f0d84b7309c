"""The builder, the sheet, and character files."""
