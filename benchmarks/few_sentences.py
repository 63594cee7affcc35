"""`indoaryan train` on a few sentences of a corpus that no bundled model has seen.

The corpus is `nsurl_gold.bho`, less repeats. Each shuffle of it trains on its first 100 or 300
sentences, and scores all after the 300th. The figures are means over the shuffles.
"""

import argparse
import random
import time
from functools import partial

from common import WORK

import numpy as np
from crfsuite import train_crfsuite

from spacy_indoaryan.corpora.labelled import read_split
from spacy_indoaryan.training.custom.corpus import remove_repeats
from spacy_indoaryan.training.custom.tuning import tune_pipeline
from spacy_indoaryan.training.scoring import count_matches, f1, predict

SIZES = (100, 300)
METHODS = {
    "train": lambda sample: partial(predict, tune_pipeline(sample, "bho")),
    "scratch": lambda sample: partial(predict, tune_pipeline(sample, "bho", scratch=True)),
    "CRFsuite": lambda sample: train_crfsuite(sample, "tags"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shuffles", type=int, default=3)
    corpus, _ = remove_repeats(read_split(WORK / "corpus", "nsurl-bho", "test"))
    corpus = [sentence for sentence in corpus if all(sentence.tags)]
    seeds = range(parser.parse_args().shuffles)
    shuffles = [random.Random(seed).sample(corpus, len(corpus)) for seed in seeds]
    print(f"Scored on {len(corpus) - max(SIZES):,} sentences.\n")
    print("| Sentences | `train` | Seconds | Scratch | Errors saved | CRFsuite | Errors saved |")
    print("|--:|--:|--:|--:|--:|--:|--:|")
    for size in SIZES:
        cells, scores = [], []
        for name, train in METHODS.items():
            start, counts = time.process_time(), []
            for sentences in shuffles:
                gold = sentences[max(SIZES) :]
                counts.append(count_matches(gold, train(sentences[:size])(gold), "tags").sum(0))
            seconds = (time.process_time() - start) / len(shuffles)
            scores.append(score := f1(np.array(counts)).mean())
            saved = (scores[0] - score) / (100 - score)
            cells += [f"{score:.1f}", f"{seconds:.0f}" if name == "train" else f"{saved:.0%}"]
        print(f"| {size} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
