"""Scoring the geoparser against labelled posts."""
