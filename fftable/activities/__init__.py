"""What a table is playing, stored step by step: undo, revisions and secrecy for every kind."""
