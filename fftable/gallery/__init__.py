"""Where a campaign's pictures are used, who may see each, and the GM's page of them."""
