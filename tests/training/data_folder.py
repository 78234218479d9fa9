"""A tiny data folder, laid out as docs/training.md describes."""

import gzip
import json

STEMS = ["Larkmoor", "Quillby", "Alder", "Benton", "Marsh Hollow", "Telfair", "Ridgeway", "Oakden", "Harlan", "Winslow"]
TOWNS = ["Leeds", "Tampa", "Mumbai", "Calgary", "Perth", "Boston", "Cork", "Lagos", "Dallas", "Manila", "Derby"]
SENTENCES = ["Flooding in {} again", "{} has no power", "Help is on its way to {} now", "Roads are shut near {}"]
CORPORA = ["humaid", "covid", "idrisi_re", "neel2016", "msm2013", "wnut16", "wnut17", "harveyner"]


def write_names(data):
    endings = {"street": "Road", "stream": "Creek", "summit": "Peak", "school": "School", "populated_place": "Heights"}
    rows = [f"{stem} {ending}\t{kind}\tUS\n" for stem in STEMS for kind, ending in endings.items()]
    (data / "gazetteer" / "names").mkdir(parents=True)
    (data / "gazetteer" / "names" / "made.tsv.gz").write_bytes(
        gzip.compress(("name\tkind\tcountry\n" + "".join(rows)).encode())
    )


def write_posts(data):
    (data / "en" / "train").mkdir(parents=True)
    for corpus, stem in zip(CORPORA, STEMS, strict=False):
        lines = []
        for town in TOWNS:
            for sentence in SENTENCES:
                text = f"{sentence.format(town)}, says {stem.split()[0].lower()}"
                place = {"start": text.index(town), "end": text.index(town) + len(town), "kind": "City/town"}
                lines.append(json.dumps({"text": text, "places": [place]}) + "\n")
        (data / "en" / "train" / f"{corpus}.jsonl").write_text("".join(lines))
