"""The disambiguator of the GazPNE2 paper: masked language models say what kind of word fits a candidate's place."""
