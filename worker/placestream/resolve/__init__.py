"""From a mention to a gazetteer entry, and the post's one best pin."""
