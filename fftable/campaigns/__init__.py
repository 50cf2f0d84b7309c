"""Campaigns: members, invitations, the party, the log and the shared session page."""
