"""Tokens with offsets, hashtag splitting and folding."""
