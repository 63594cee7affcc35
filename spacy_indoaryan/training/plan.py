"""Where a workflow reads and writes, and how large its models are."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import srsly


class _InWork:
    """A path within the plan's `work` folder."""

    def __init__(self, name: str):
        self.name = name

    def __get__(self, plan: "Plan", owner: type) -> Path:
        return plan.work / self.name


@dataclass(frozen=True)
class Plan:
    """The settings of a file like configs/plan.yml. Paths are relative to the project."""

    work: Path
    pins: Path
    corpora: Path
    raw_text: Path
    model_labels: Path
    mirror: Path
    titles: dict[str, list[str]]
    vectors: Path
    teacher: dict[str, Any]
    silver: dict[str, Any]
    student: dict[str, Any]
    align: dict[str, Any]
    experiments: Path
    lookup: Path
    identifier: Path

    sources = _InWork("sources")
    corpus = _InWork("corpus")
    raw = _InWork("raw")
    labelled = _InWork("labelled")
    suffixes = _InWork("nepali_suffixes.npz")
    whole_words = _InWork("whole_words.npz")
    vocabulary = _InWork("vocabulary")
    embeddings = _InWork("vectors")
    lessons = _InWork("lessons")
    teachers = _InWork("teachers")
    silver_lessons = _InWork("silver")
    pipelines = _InWork("pipelines")
    lexicon = _InWork("lookup")
    trained_identifier = _InWork("languages.npz")
    bundle = _InWork("bundle")
    metrics = _InWork("metrics")
    wheels = _InWork("wheels")
    own_embeddings = _InWork("own_vectors")
    aligned = _InWork("aligned")
    word_lists = _InWork("word_lists")
    classes = _InWork("classes")
    trained_runs = _InWork("experiments")

    @classmethod
    def read(cls, path: Path) -> "Plan":
        settings: Any = srsly.read_yaml(path)
        settings.update({key: Path(v) for key, v in settings.items() if isinstance(v, str)})
        return cls(**settings)

    @property
    def source_names(self) -> set[str]:
        """The pinned sources that the workflow reads."""
        corpora: Any = srsly.read_yaml(self.corpora)
        raw_text: Any = srsly.read_yaml(self.raw_text)
        lookup: Any = srsly.read_yaml(self.lookup)
        groups = (*corpora.values(), *raw_text.values(), lookup["dictionaries"], lookup["parallel"])
        identifier: Any = srsly.read_yaml(self.identifier)
        groups += (identifier["labelled"],)
        return {entry["source"] for group in groups for entry in group} | set(self.titles)
