"""The Spanish path: gazetteer, CRF, street and building parsers."""
