"""Makes the language detector: its word table and its weights."""
