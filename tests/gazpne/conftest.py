import random

import pytest
from tests.training.data_folder import write_names

from placestream.training.english.augment import Augmenter
from placestream.training.english.name_pool import NamePool


@pytest.fixture(scope="session")
def english_posts(geoparser, tmp_path_factory):
    """Five hundred varied posts."""
    data, rng = tmp_path_factory.mktemp("data"), random.Random(7)
    write_names(data)
    augmenter = Augmenter(NamePool(geoparser.gazetteer, data, rng), rng)
    return [augmenter.recased(augmenter.from_template(), 0.3).text for _ in range(500)]
