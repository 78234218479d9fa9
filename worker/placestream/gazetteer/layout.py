"""The files of a gazetteer folder, as the writer and the reader both know them."""

import struct

import numpy as np

from placestream.places import Kind

# Raise it with any change to these files or to the keys that `name_key` gives.
FORMAT = 2

MANIFEST = "gazetteer.json"  # the format, the version, counts and what it was built from
KEYS = "keys.marisa"  # every name's key; a key's id is its place in this trie
STARTS = "starts.bin"  # uint32 by key id: where its postings start. One more marks the end
POSTINGS = "postings.bin"  # uint32: entry id << FORM_BITS | form. A key's postings are likeliest first
RECORDS = "records.bin"  # RECORD by entry id
DETAILS = "details.bin"  # for each entry its text fields, joined by tabs, and then its shape
CODES = "codes.json"  # ISO 3166 code to entry id
TOWNS = "towns.bin"  # uint32: the towns' grid cells in order, and then their entry ids
# These only save time, and are written last, by reading the others. The 1 is their own format's version.
PHRASES, SIEVE, WIDE_SETS = "phrases-1-table.bin", "phrases-1-sieve.bin", "phrases-1-followers.bin"
# All that a rebuild may delete.
FILES = (MANIFEST, KEYS, STARTS, POSTINGS, RECORDS, DETAILS, CODES, TOWNS, "phrases-*.bin", "spelling-*.npy")

FORM_BITS = 2
FORM_MASK = (1 << FORM_BITS) - 1
KINDS = tuple(Kind)

# Whole numbers are stored, so that 30.08 is read back as 30.08. A degree's unit is about a metre.
PER_DEGREE, PER_KM, PER_PROMINENCE = 100_000, 100, 100

_FIELDS = {
    "lat": "i",
    "lon": "i",
    "radius": "I",
    "geonames_id": "I",  # 0 for none
    "details_at": "Q",
    "shape_bytes": "I",
    "text_bytes": "H",
    "name_count": "B",
    "prominence": "H",
    "kind": "B",
}
RECORD = struct.Struct("<" + "".join(_FIELDS.values()))
RECORD_DTYPE = np.dtype([(name, f"<{code}") for name, code in _FIELDS.items()])
