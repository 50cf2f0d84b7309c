"""The fields of each form, in the words of someone who has never seen the schema."""
