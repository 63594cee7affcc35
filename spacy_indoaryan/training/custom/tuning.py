"""`spacy train` on a user's sentences, starting from a bundled encoder."""

import io
import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.training.loop import train
from spacy.util import load_config, registry
from thinc.api import Config
from tqdm import tqdm

from ...bundled import PLUGIN, WEIGHTS_LICENCE, read_config
from ...corpora.sentence import Sentence
from ...errors import InputError
from ...lang import blank
from ..retokenize import retokenize
from .corpus import COMPONENTS, layers_of
from .memory import META_KEY, Memory

RECIPE = Path(__file__).with_name("tune.cfg")
EPOCHS = 20
FEWEST_STEPS, MOST_STEPS = 200, 8000
CURVE_POINTS = 8
# A CRF's time grows with the square of its labels; past this, words are labelled one by one.
MOST_CRF_LABELS = 200
MOST_LABELS = 2000
# With no pretrained encoder to preserve, all weights need to move.
SCRATCH = {
    "components.tok2vec.model.embed.vectors_width": 0,
    "training.optimizer.learn_rate.initial_rate": 0.005,
    "training.optimizer.scales": {"W_heads": 3.0, "b_heads": 3.0, "transitions": 5.0},
}


def tune_pipeline(
    sentences: Sequence[Sentence],
    lang: str,
    dev: Sequence[Sentence] = (),
    scratch: bool = False,
    steps: int | None = None,
) -> Language:
    """A pipeline with a component for each layer that the sentences have."""
    config = _config(lang, sentences)
    if steps is None:
        batches = sum(len(s.words) for s in sentences) / config["training"]["batcher"]["size"]
        steps = min(max(round(EPOCHS * batches), FEWEST_STEPS), MOST_STEPS)
    overrides: dict[str, Any] = {
        "paths.start": None if scratch else lang,
        "training.max_steps": steps,
        "training.eval_frequency": max(steps // CURVE_POINTS, 1) if dev else steps,
        **(SCRATCH if scratch else {}),
    }
    with tempfile.TemporaryDirectory() as folder:
        for split, own in (("train", _both_forms(sentences, lang)), ("dev", dev or sentences[:1])):
            overrides[f"paths.{split}"] = path = f"{folder}/{split}.jsonl"
            srsly.write_jsonl(path, (_record(sentence) for sentence in own))
        nlp = init_nlp(Config().from_str(config.to_str(), interpolate=False, overrides=overrides))
        train(nlp, stdout=io.StringIO())
    nlp.config["paths"].update(train=None, dev=None)
    nlp.meta.pop("performance", None)
    Memory.of(sentences).store(nlp)
    if not dev:
        nlp.meta[META_KEY].pop("curve", None)
    return nlp


def describe(nlp: Language, name: str, curve: dict[str, Any] | None, scratch: bool) -> None:
    """Fill in what `spacy package` needs."""
    nlp.meta.update(
        name=re.sub("[^a-z0-9]+", "_", name.lower()).strip("_") or "pipeline",
        version="0.1.0",
        requirements=[f"{PLUGIN}>={version(PLUGIN)}"],
        license="" if scratch else WEIGHTS_LICENCE,
    )
    if curve:
        nlp.meta[META_KEY]["curve"] = curve


def _record(sentence: Sentence) -> dict[str, Any]:
    return {k: v for k, v in sentence.to_dict().items() if k in ("words", "spaces", *COMPONENTS)}


def _both_forms(sentences: Sequence[Sentence], lang: str) -> Iterator[Sentence]:
    """As the file cuts its tokens, and as the pipeline will cut raw text."""
    nlp = blank(lang)
    for sentence in sentences:
        yield sentence
        if (ours := retokenize(sentence, nlp)).words != sentence.words and layers_of([ours]):
            yield ours


def _config(lang: str, sentences: Sequence[Sentence]) -> Config:
    own, hindi = read_config(lang), read_config("hi")
    components = {name: own["components"][name] for name in ("sentencizer", "tok2vec")}
    for layer in layers_of(sentences):
        labels = {label for sentence in sentences for label in getattr(sentence, layer) or ()}
        name = COMPONENTS[layer]
        if layer in ("chunks", "names") and labels <= {"O", None}:
            continue
        if layer != "lemmas" and len(labels) > MOST_LABELS:
            raise InputError(
                f"the {layer} have {len(labels):,} different labels, over the limit of "
                f"{MOST_LABELS:,}; if that is the wrong column, name the columns with --columns"
            )
        components[name] = own["components"].get(name) or hindi["components"][name]
        if layer == "tags" and len(labels) > MOST_CRF_LABELS:
            components[name]["model"]["crf"] = False
        if layer == "names":
            components[name].update(terms=[], off=[])
    if len(components) == 2:
        raise InputError("the sentences have no labels to learn, other than O")
    settings = {"nlp": {**own["nlp"], "pipeline": [*components]}, "components": components}
    return load_config(RECIPE).merge(Config(settings))


@registry.loggers("indoaryan.Curve.v1")
def create_curve_logger() -> Callable:
    """Shows a progress bar, and keeps each step's score on dev in the pipeline's meta."""

    def set_up(nlp: Language, stdout: Any, stderr: Any) -> tuple[Callable, Callable]:
        steps = nlp.config["training"]["max_steps"]
        bar = tqdm(total=steps, desc="training", unit="step", leave=False, disable=None)
        points: list[tuple[int, float]] = []
        title = "Score on held-out sentences, by training step"
        nlp.meta.setdefault(META_KEY, {})["curve"] = {"title": title, "points": points}

        def log(info: dict[str, Any] | None) -> None:
            bar.update()
            if info and info["step"]:
                points.append((info["step"], round(100 * info["score"], 2)))

        return log, bar.close

    return set_up
