"""Training and scoring the language identifier."""

import random
from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import srsly

from ..corpora.catalogue import find_files
from ..corpora.labelled import read_held_out
from ..corpora.raw import read_raw
from ..corpora.splits import bucket, sentence_key
from ..files import read_text, replace_when_complete
from ..identification import ANSWERS, OTHER, Identifier, best_answer, find_grams
from ..lang import LANGUAGES
from ..layers.kernels.ngrams import learn
from .plan import Plan
from .report import markdown_table
from .scoring import f1

# Texts by their source and language.
Texts = dict[tuple[str, str], list[str]]
# The share of training steps that see a few words of a sentence and not all of it.
FRAGMENTS = 0.6
CALIBRATION_TEXTS = 2000
BINS = 10


def build_identifier(plan: Plan, split: str) -> str:
    settings: Any = srsly.read_yaml(plan.identifier)
    held_out = read_held_out(plan.corpus)
    texts = {name: _labelled(plan, settings, name, held_out) for name in ("train", "dev", split)}
    train_identifier(texts["train"] | _raw(plan, settings), texts["dev"], settings).to_disk(
        plan.trained_identifier
    )
    identifier = Identifier.from_disk(plan.trained_identifier)
    sources = dict.fromkeys(source for source, _ in texts[split])
    scores = {source: _score(identifier, texts[split], source) for source in sources}
    with replace_when_complete(plan.metrics / f"identify-{split}.json") as draft:
        srsly.write_json(draft, scores)
    columns = ["Sentences", "Macro F1", *ANSWERS, "Calibration error"]
    rows = [[source, *(str(own.get(c, "")) for c in columns)] for source, own in scores.items()]
    return markdown_table(["Source", *columns], rows)


def train_identifier(train: Texts, dev: Texts, settings: dict[str, Any]) -> Identifier:
    """Languages are drawn equally often, and within one so are its sources, large or small."""
    languages = [*LANGUAGES, *sorted({lang for _, lang in train} - {*LANGUAGES, OTHER})]
    pools = [
        [own for (_, found), own in train.items() if found == lang and own] for lang in languages
    ]
    shares = [[len(own) ** settings["size_power"] for own in pool] for pool in pools]
    weights = np.zeros((1 << settings["bits"], len(languages)), "float32")
    rng, steps = random.Random(0), settings["steps"]
    for step in range(steps):
        truth = step % len(languages)
        text = rng.choice(rng.choices(pools[truth], shares[truth])[0])
        text = _fragment(text, rng) if rng.random() < FRAGMENTS else text
        learn(find_grams(text, len(weights)), truth, weights, settings["rate"] * (1 - step / steps))
    return _calibrate(weights, dev, rng)


def _fragment(text: str, rng: random.Random) -> str:
    words = text.split()
    size = rng.randint(1, 10)
    start = rng.randint(0, max(len(words) - size, 0))
    return " ".join(words[start : start + size])


def _calibrate(weights: np.ndarray, dev: Texts, rng: random.Random) -> Identifier:
    rows = [(text, _answer(lang)) for (_, lang), own in dev.items() for text in own]
    rows = rng.sample(rows, min(len(rows), CALIBRATION_TEXTS))
    rows += [(_fragment(text, rng), truth) for text, truth in rows]

    def loss(identifier: Identifier) -> float:
        return -float(np.log([identifier.probabilities(t)[n] + 1e-4 for t, n in rows]).sum())

    # Sharpness is tried as it would be for a sentence of 400 grams.
    grid = product((0.6, 0.8, 1.0, 1.25, 1.6, 2.0), (-0.1, 0.0, 0.1, 0.2))
    return min((Identifier(weights, s / 400**growth, growth) for s, growth in grid), key=loss)


def _answer(lang: str) -> int:
    return ANSWERS.index(lang if lang in ANSWERS else OTHER)


def _score(identifier: Identifier, texts: Texts, source: str) -> dict[str, float]:
    rows = [(t, _answer(lang)) for (s, lang), own in texts.items() if s == source for t in own]
    truths = np.array([truth for _, truth in rows])
    answers = [best_answer(identifier.probabilities(text)) for text, _ in rows]
    found, claimed = (
        np.array([ANSWERS.index(a) for a, _ in answers]),
        np.array([p for _, p in answers]),
    )
    scores = {
        ANSWERS[n]: float(
            f1(np.array([(truths == n) & (found == n), truths == n, found == n]).sum(1))
        )
        for n in sorted(set(truths))
    }
    gaps = np.bincount((claimed * BINS).astype(int).clip(max=BINS - 1), claimed - (found == truths))
    return {
        "Sentences": len(rows),
        "Macro F1": round(float(np.mean([*scores.values()])), 1),
        **{answer: round(score, 1) for answer, score in scores.items()},
        "Calibration error": round(float(np.abs(gaps).sum() / len(rows)), 3),
    }


def _raw(plan: Plan, settings: dict[str, Any]) -> Texts:
    texts: Texts = defaultdict(list)
    labelled = {entry["source"] for entry in settings["labelled"]}
    for lang in LANGUAGES:
        for source, text in read_raw(plan.raw, lang):
            if source not in labelled:
                texts[source, lang].append(text)
    rng, most = random.Random(0), settings["most_sentences"]
    return {key: rng.sample(own, min(len(own), most)) for key, own in texts.items()}


def _labelled(plan: Plan, settings: dict[str, Any], split: str, held_out: Container[str]) -> Texts:
    texts: Texts = defaultdict(list)
    for entry in settings["labelled"]:
        for label, text in _read(plan.sources / entry["source"], entry, split):
            if split != "train" or sentence_key([text]) not in held_out:
                texts[entry["source"], entry["labels"][label]].append(text)
    return texts


def _read(folder: Path, entry: dict[str, Any], split: str) -> Iterator[tuple[str, str]]:
    pattern = entry["files"]
    for path in find_files(folder, [pattern.format(split=split)]):
        rows = [line.split("\t") for line in read_text(path).split("\n") if line.strip()]
        if "{split}" in pattern:
            yield from ((path.parent.name, row[-1]) for row in rows[1:])
        else:
            distinct = {sentence_key(row[:1]): row for row in reversed(rows)}
            yield from (
                (r[-1], r[0]) for key, r in distinct.items() if key and bucket(key) == split
            )
