"""`indoaryan train` on a few sentences of a corpus that no bundled model has seen.

The corpus is `nsurl_gold.bho`, less repeats. The sentences of its test bucket are scored, and
each run trains on a random sample of its train bucket.
"""

import argparse
import random
import time
from functools import partial

from common import WORK

import numpy as np
from crfsuite import train_crfsuite

from spacy_indoaryan.corpora.labelled import read_split
from spacy_indoaryan.corpora.splits import bucket, sentence_key
from spacy_indoaryan.training.custom.corpus import remove_repeats
from spacy_indoaryan.training.custom.tuning import tune_pipeline
from spacy_indoaryan.training.scoring import count_matches, f1, predict

METHODS = {
    "train": lambda sample: partial(predict, tune_pipeline(sample, "bho")),
    "scratch": lambda sample: partial(predict, tune_pipeline(sample, "bho", scratch=True)),
    "CRFsuite": lambda sample: train_crfsuite(sample, "tags"),
}


def read_bucket(name: str) -> list:
    sentences = remove_repeats(read_split(WORK / "corpus", "nsurl-bho", "test"))
    return [s for s in sentences if all(s.tags) and bucket(sentence_key(s.words)) == name]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=2, help="samples of each size")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    options = parser.parse_args()
    pool, gold = read_bucket("train"), read_bucket(options.split)
    print(f"Scored on {len(gold):,} sentences.\n")
    print(
        "| Sentences | `train` | Seconds | From scratch | Errors saved | CRFsuite | Errors saved |"
    )
    print("|--:|--:|--:|--:|--:|--:|--:|")
    for size in (100, 300):
        samples = [random.Random(seed).sample(pool, size) for seed in range(options.samples)]
        cells, scores = [], []
        for name, train in METHODS.items():
            start = time.process_time()
            labellers = list(map(train, samples))
            seconds = (time.process_time() - start) / len(samples)
            score = np.mean([f1(count_matches(gold, x(gold), "tags").sum(0)) for x in labellers])
            scores.append(score)
            saved = (scores[0] - score) / (100 - score)
            extra = f"{seconds:.0f}" if name == "train" else f"{saved:.0%}"
            cells += [f"{score:.1f}", extra]
        print(f"| {size} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
