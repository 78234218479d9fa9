"""Raw formats in, the located record out."""
