"""A module per platform. Each knows its own records and turns them into posts, deletions and skips."""
