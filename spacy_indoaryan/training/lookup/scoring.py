"""The lookup's precision beside that of simpler methods, and how well its scores are calibrated."""

from typing import Any

import numpy as np
from spacy.util import minibatch

from ...corpora.dictionaries import Answers
from ...lang.script import normalize
from ...layers.retrieval import nearest
from ...translation.direction import ALIKE, Direction
from ...translation.translator import BATCH_WORDS, Translator
from ...vectors.correlational import pair_matching
from ..report import markdown_table
from .ranking import nonsense

METHODS = ("Lookup", "CorrNet", "Procrustes", "Nearest spelling", "Copy")
SUBSETS = ("all", "different")
BINS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01)
NONSENSE_WORDS = 200


def score_direction(direction: Direction, answers: Answers) -> dict[str, Any]:
    """P@1 and P@5 by subset and method. `different` leaves out words that are their own answer."""
    queries, gold = [query for query, _ in answers], [right for _, right in answers]
    translator = Translator(direction)
    translations = list(translator(queries))
    projected = direction.project(queries)
    by_meaning = (
        [[direction.norms[word] for word in row] for row in nearest(*space, 5).tolist()]
        for space in zip(projected, direction.spaces, direction.hubs, strict=True)
    )
    ours = [[normalize(word) for word, _ in found] for found in translations]
    rankings = [ours, *by_meaning, _by_spelling(direction, queries), [[query] for query in queries]]
    scores: dict[str, Any] = {}
    for subset in SUBSETS:
        rows = [i for i, q in enumerate(queries) if subset == "all" or q not in gold[i]]
        scores[subset] = {"words": len(rows)} | {
            method: [_percent([bool(gold[i] & {*r[i][:n]}) for i in rows]) for n in (1, 5)]
            for method, r in zip(METHODS, rankings, strict=True)
        }
    judged = [
        (score, normalize(word) in right)
        for right, found in zip(gold, translations, strict=True)
        for word, score in found[:5]
    ]
    claimed, right = np.array(judged, "float64").reshape(-1, 2).T
    weights = (None, claimed, right)
    scores["calibration"] = [np.histogram(claimed, BINS, weights=w)[0].tolist() for w in weights]
    made_up = translator(nonsense(direction, NONSENSE_WORDS, seed=1))
    scores["nonsense refused"] = _percent([not found for found in made_up])
    places = {norm: place for place, norm in enumerate(direction.norms)}
    pairs = [(i, places[a]) for i, own in enumerate(gold) for a in sorted(own) if a in places]
    if len(pairs) > 1:
        first, second = np.array(pairs).T
        scores["pair matching"] = pair_matching(projected[0][first], direction.spaces[0][second])
    return scores


def _by_spelling(direction: Direction, queries: list[str]) -> list[list[str]]:
    """The word itself if it is a candidate, then by likelihood as a transliteration."""
    rankings = []
    for batch in minibatch(queries, BATCH_WORDS):
        found = direction.shortlist(batch)
        for number, query in enumerate(batch):
            own = found.queries == number
            order = np.argsort(-found.features[own, ALIKE], kind="stable")
            norms = [direction.norms[word] for word in found.words[own][order]]
            rankings.append(sorted(norms, key=query.__ne__))
    return rankings


def _percent(hits: list[bool]) -> float:
    return round(100 * sum(hits) / max(len(hits), 1), 1)


def lookup_tables(scores: dict[str, dict[str, Any]]) -> str:
    rows = [
        [name, subset, f"{own['words']:,}", *("{:.1f} / {:.1f}".format(*own[m]) for m in METHODS)]
        for name, found in scores.items()
        for subset in SUBSETS
        if (own := found[subset]) and (subset == "all" or "en" not in name)
    ]
    totals = np.sum([found["calibration"] for found in scores.values()], axis=0)
    calibration = [
        [f"{low} to {min(high, 1)}", f"{n:,.0f}", f"{claimed / n:.2f}", f"{right / n:.2f}"]
        for low, high, (n, claimed, right) in zip(BINS, BINS[1:], totals.T, strict=False)
        if n
    ]
    return (
        markdown_table(["P@1 / P@5", "Spellings", "Words", *METHODS], rows)
        + "\n"
        + markdown_table(["Score", "Translations", "Mean score", "Share listed"], calibration)
    )
