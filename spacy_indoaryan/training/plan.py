"""Where a workflow reads and writes, and how large its models are."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import srsly


@dataclass(frozen=True)
class Plan:
    """The settings of a file like configs/plan.yml. Paths are relative to the project."""

    work: Path
    pins: Path
    corpora: Path
    raw_text: Path
    name_labels: Path
    mirror: Path
    titles: dict[str, list[str]]
    vectors: Path
    teacher: dict[str, Any]
    silver: dict[str, Any]
    student: dict[str, Any]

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
        groups = (*corpora.values(), *raw_text.values())
        return {entry["source"] for group in groups for entry in group} | set(self.titles)

    @property
    def sources(self) -> Path:
        return self.work / "sources"

    @property
    def corpus(self) -> Path:
        return self.work / "corpus"

    @property
    def raw(self) -> Path:
        return self.work / "raw"

    @property
    def names(self) -> Path:
        return self.work / "names"

    @property
    def suffixes(self) -> Path:
        return self.work / "nepali_suffixes.npz"

    @property
    def whole_words(self) -> Path:
        return self.work / "whole_words.npz"

    @property
    def embeddings(self) -> Path:
        return self.work / "vectors"

    @property
    def lessons(self) -> Path:
        return self.work / "lessons"

    @property
    def teachers(self) -> Path:
        return self.work / "teachers"

    @property
    def silver_lessons(self) -> Path:
        return self.work / "silver"

    @property
    def pipelines(self) -> Path:
        return self.work / "pipelines"

    @property
    def bundle(self) -> Path:
        return self.work / "bundle"

    @property
    def metrics(self) -> Path:
        return self.work / "metrics"

    @property
    def wheels(self) -> Path:
        return self.work / "wheels"
