"""Readers of the files that can be added to the default gazetteer."""
