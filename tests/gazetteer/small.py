from placestream.gazetteer.added_keys import added_keys
from placestream.gazetteer.build import building, sole_builder
from placestream.gazetteer.progress import Steps
from placestream.gazetteer.variants import row_keys
from placestream.places import Kind


def build_from_rows(rows, folder):
    """A gazetteer of these rows alone: its streets keyed as an extract's are, and the rest as the default's."""
    steps = Steps()
    with sole_builder(folder, steps), building(folder, steps) as writer:
        for row in rows:
            writer.add(row, added_keys(row) if row.kind is Kind.STREET else row_keys(row))
