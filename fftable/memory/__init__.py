"""What a campaign remembers: quests, people, key items, and what happened last time."""
