"""Fitting the weights of the resolver's evidence."""
