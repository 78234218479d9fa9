"""The English path: GazPNE2's name classifier and the two disambiguators."""
