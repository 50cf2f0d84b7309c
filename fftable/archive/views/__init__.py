"""The pages of the bin, of campaign files and of seats to claim."""
