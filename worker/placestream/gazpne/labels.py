"""What the encoder says of each token: a tag, then a kind."""

from placestream.places import Kind

TAGS = (OUTSIDE, BEGIN, INSIDE) = (0, 1, 2)
KINDS = tuple(Kind)
