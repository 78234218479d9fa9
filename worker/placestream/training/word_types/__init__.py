"""Makes the word-entity-type dictionary of the masked-lm disambiguator."""
