"""The read-only index of named places."""
