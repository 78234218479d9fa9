"""Times another tool's place finding on a file of posts, and prints its posts per CPU-second.

    python benchmarks/rivals.py MODEL POSTS.jsonl

It imports nothing of placestream's, so that it runs under whichever Python has spaCy and its models.
"""

import json
import sys
import time
from pathlib import Path


def spacy_ner(model):
    import spacy

    nlp = spacy.load(model, enable=["ner"])
    return lambda texts: sum(len(doc.ents) for doc in nlp.pipe(texts))  # keeping the documents would slow it


def transformers_ner(model):
    import torch
    from transformers import pipeline

    torch.set_num_threads(1)
    return pipeline("ner", model, aggregation_strategy="simple", device="cpu")


def main():
    model, posts = sys.argv[1:]
    texts = [json.loads(line)["text"] for line in Path(posts).read_bytes().splitlines()]
    find = transformers_ner(model) if "/" in model else spacy_ner(model)
    find(texts[:20])
    started = time.process_time()
    find(texts)
    print(len(texts) / (time.process_time() - started))


if __name__ == "__main__":
    main()
