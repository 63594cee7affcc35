"""The bundle's scores as JSON and as tables."""

from collections.abc import Iterable, Sequence
from typing import Any

import srsly

from ..bundled import read_pipeline
from ..corpora.name_types import ALL_TYPES
from ..files import replace_when_complete
from ..lang import LANGUAGES
from .evaluation import MODEL_LABELLED, evaluate, type_f1
from .plan import Plan

MEASURES = {
    "tags": "Tag accuracy",
    "upos": "UPOS accuracy",
    "lemmas": "Lemma accuracy",
    "morphs": "Feature accuracy",
    "chunks": "Chunk F1",
    "names": "PERSON, LOCATION, ORGANIZATION F1",
    "all types": "F1 over all 22 types",
    "bases": "Right `base` among names found",
}
Scores = dict[str, dict[str, Any]]


def write_report(plan: Plan, split: str) -> str:
    """Write SPLIT.json and SPLIT.md, with the types that are off by default turned on."""
    every_type: dict[str, Any] = {"components.ner.off": []}
    scores = {
        lang: evaluate(read_pipeline(lang, plan.bundle, every_type), plan, split)
        for lang in LANGUAGES
    }
    text = f"{score_table(scores)}\n{_type_table(scores)}"
    with replace_when_complete(plan.metrics / f"{split}.json") as draft:
        srsly.write_json(draft, scores)
    with replace_when_complete(plan.metrics / f"{split}.md") as draft:
        draft.write_text(text, encoding="utf-8")
    return text


def score_table(scores: dict[str, Scores]) -> str:
    rows = [
        [title, lang, corpus, f"{found['sentences']:,}", f"{found[measure]:.1f}"]
        for measure, title in MEASURES.items()
        for lang, corpora in scores.items()
        for corpus, found in corpora.items()
        if measure in found
    ]
    return markdown_table(["Measure", "Language", "Corpus", "Sentences", "Score"], rows)


def _type_table(scores: dict[str, Scores]) -> str:
    def cell(counts: list[list[int]]) -> str:
        gold = sum(right + missed for right, _, missed in counts)
        return f"{type_f1(counts):.0f} ({gold})" if gold else "-"

    found = [corpora.get(MODEL_LABELLED, {}).get("by type", {}) for corpora in scores.values()]
    rows = []
    for name in ALL_TYPES:
        counts = [by_type.get(name, [0, 0, 0]) for by_type in found]
        rows.append([name, *(cell([own]) for own in counts), cell(counts)])
    return markdown_table(["F1 (spans)", *scores, "all"], rows)


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    table = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    table.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(map(str.ljust, row, widths))} |\n" for row in table)
