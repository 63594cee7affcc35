"""Training the published methods one by one, and the table that compares them."""

import sys
import time
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language

from ..corpora.labelled import read_held_out, read_split
from ..corpora.text_classes import convert_classes
from ..errors import InputError
from ..files import replace_when_complete
from .jobs import run_in_parallel, train_once
from .plan import Plan
from .readers import create_classed_texts
from .report import markdown_table
from .scoring import Estimate, count_matches, estimate, f1, predict

RESULT = "result.json"
MEASURES = {"tags": "tags", "chunks": "chunk F1", "names": "name F1", "classes": "classes"}


@dataclass(frozen=True)
class Run:
    """An entry of configs/experiments.yml, which explains the fields."""

    name: str
    config: str
    method: str = ""
    corpus: str = ""
    layer: str = "tags"
    start: str = ""
    vectors: str = ""
    published: str = ""
    needs: str = ""
    settings: dict[str, Any] = field(default_factory=dict)


def prepare_classes(plan: Plan) -> None:
    catalogue: Any = srsly.read_yaml(plan.experiments)
    held_out = read_held_out(plan.corpus)
    with replace_when_complete(plan.classes) as draft:
        draft.mkdir()
        for name, splits in catalogue.get("classes", {}).items():
            convert_classes(name, splits, plan.sources / name, held_out, draft)


def run_experiments(plan: Plan, only: list[str]) -> str:
    """Train what is not trained yet, or of that `only` these, and write the table."""
    catalogue: Any = srsly.read_yaml(plan.experiments)
    runs = [Run(name, **entry) for name, entry in catalogue["runs"].items()]
    if unknown := set(only) - {run.name for run in runs}:
        raise InputError(f"no run is named {', '.join(sorted(unknown))}", plan.experiments)
    starts = {run.start for run in runs}
    only = [*only, *(run.start for run in runs if run.name in only)]
    wanted = [run for run in runs if (not only or run.name in only) and _can_run(run)]
    for later in (False, True):
        if jobs := [(plan, r, r.name in starts) for r in wanted if bool(r.start) == later]:
            run_in_parallel(_train, jobs)
    table = _table(plan, runs)
    with replace_when_complete(plan.metrics / "experiments.md") as draft:
        draft.write_text(table, encoding="utf-8")
    return table


def _can_run(run: Run) -> bool:
    if missing := run.needs and not find_spec(run.needs):
        print(f"{run.name} is left out, as {run.needs} is not installed", file=sys.stderr)
    return not missing


def _split_path(plan: Plan, run: Run, split: str) -> Path:
    folder = plan.classes if run.layer == "classes" else plan.corpus
    return folder / f"{run.corpus}.{split}.jsonl" if run.corpus else plan.raw


def _train(plan: Plan, run: Run, keep_model: bool) -> None:
    paths = {split: _split_path(plan, run, split) for split in ("train", "dev")}
    if run.start:
        paths["start"] = plan.trained_runs / run.start / "pipeline"
    if run.vectors:
        paths["vectors"] = plan.work / run.vectors
    overrides = {f"paths.{name}": str(path) for name, path in paths.items()} | run.settings
    finish = partial(_finish, plan, run, keep_model)
    train_once(Path(run.config), overrides, paths.values(), plan.trained_runs / run.name, finish)


def _finish(plan: Plan, run: Run, keep_model: bool, nlp: Language, folder: Path) -> None:
    folder.mkdir()
    if keep_model:
        nlp.to_disk(folder / "pipeline")
    if run.method:
        score = _score_classes if run.layer == "classes" else _score_labels
        result = {split: score(plan, run, nlp, split) for split in ("dev", "test")}
        srsly.write_json(folder / RESULT, {**result, "parameters": _count_parameters(nlp)})


def _score_labels(plan: Plan, run: Run, nlp: Language, split: str) -> dict[str, Any]:
    gold = read_split(plan.corpus, run.corpus, split)
    began = time.process_time()
    predicted = predict(nlp, gold, nlp.config["corpora"]["dev"].get("give_tags", False))
    speed = sum(len(sentence.words) for sentence in gold) / (time.process_time() - began)
    return {
        "score": estimate(count_matches(gold, predicted, run.layer)),
        "per token": float(f1(count_matches(gold, predicted, run.layer, spans=False).sum(axis=0))),
        "speed": speed,
    }


def _score_classes(plan: Plan, run: Run, nlp: Language, split: str) -> dict[str, Any]:
    words = nlp.config["corpora"]["dev"]["words"]
    examples = list(create_classed_texts(str(_split_path(plan, run, split)), words)(nlp))
    began = time.process_time()
    docs = list(nlp.pipe(example.predicted for example in examples))
    speed = sum(map(len, docs)) / (time.process_time() - began)
    right = [
        example.reference.cats.get(max(doc.cats, key=doc.cats.__getitem__), 0)
        for example, doc in zip(examples, docs, strict=True)
    ]
    return {"score": estimate(np.array([(hit, 1, 1) for hit in right])), "speed": speed}


def _count_parameters(nlp: Language) -> int:
    pipes: list[Any] = [pipe for _, pipe in nlp.pipeline]
    nodes = [node for pipe in pipes for node in pipe.model.walk()]
    own = sum(node.get_param(name).size for node in nodes for name in node.param_names)
    wrapped = sum(n.transformer.num_parameters() for n in nodes if n.name == "transformer")
    return own + wrapped + nlp.vocab.vectors.data.size


def _table(plan: Plan, runs: list[Run]) -> str:
    rows = []
    for run in runs:
        if (path := plan.trained_runs / run.name / RESULT).exists():
            result: Any = srsly.read_json(path)
            test = result["test"]
            per_token = f"; {test['per token']:.1f} per token" if run.layer == "chunks" else ""
            rows.append(
                [
                    run.method,
                    f"`{run.corpus}` {MEASURES[run.layer]}",
                    f"{Estimate(*test['score'])}{per_token}",
                    run.published,
                    f"{result['parameters'] / 1e6:.1f}",
                    f"{float(format(test['speed'], '.2g')):,.0f}",
                ]
            )
    header = ["Method", "Task", "Test score", "Published", "Weights, millions", "Words/s"]
    return markdown_table(header, rows)
