"""Training the CRF path: a lexicon and a tagger for each word pack."""
