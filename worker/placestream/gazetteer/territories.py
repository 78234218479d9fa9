"""Places that ISO 3166 lists both as a division and as a country. Their towns bear the country's code."""

TERRITORIES = {
    f"{sovereign}-{code}": code
    for sovereign, codes in {"US": "AS GU MP PR VI", "NL": "AW CW SX", "CN": "HK MO"}.items()
    for code in codes.split()
}
