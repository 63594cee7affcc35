"""Every published method's config trains through `spacy train`, on the smoke sample."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from spacy.cli.train import train
from spacy.vectors import Vectors

import spacy_indoaryan
from spacy_indoaryan.corpora.formats import read_sentences

ROOT = Path(__file__).parents[1]
CONFIGS = {path.stem: path for path in sorted((ROOT / "configs/methods").glob("*.cfg"))}
SAMPLE = ROOT / "assets/smoke/mirror"
TAGGED = SAMPLE / "smoke-labelled/hi.train.tsv"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("methods")
    sentences = list(read_sentences(TAGGED))
    for sentence in sentences:
        sentence.morphs = [
            f"Case=Nom|Gender={'Fem' if w[-1] == 'ी' else 'Masc'}" for w in sentence.words
        ]
    srsly.write_jsonl(folder / "corpus.jsonl", (sentence.to_dict() for sentence in sentences))
    texts = [{"text": " ".join(s.words), "label": str(len(s.words) % 2)} for s in sentences]
    srsly.write_jsonl(folder / "classes.jsonl", texts)
    (folder / "raw").mkdir()
    for lang in ("hi", "ne", "bho"):
        lines = (SAMPLE / f"smoke-text/{lang}.txt").read_text("utf-8").splitlines()
        (folder / f"raw/{lang}.tsv").write_text("".join(f"web\t{x}\n" for x in lines), "utf-8")
        nlp = spacy_indoaryan.blank(lang)
        table = np.random.default_rng(0).normal(size=(200, 96)).astype("float32")
        settings = {"mode": "floret", "minn": 3, "maxn": 4, "hash_count": 2, "attr": "NORM"}
        nlp.vocab.vectors = Vectors(strings=nlp.vocab.strings, data=table, **settings)
        nlp.to_disk(folder / lang)
    return folder


def run(name, data, output, steps=40, **paths):
    config = spacy.util.load_config(CONFIGS[name])
    source = {"char-lm": "raw", "textcat": "classes.jsonl"}.get(
        name.split("-ngrams")[0], "corpus.jsonl"
    )
    paths = {"train": data / source, "dev": data / source, **paths}
    paths["vectors"] = data / config["nlp"]["lang"]
    if "other" in config["paths"]:
        paths["other"] = data / source
    overrides = {f"paths.{key}": str(path) for key, path in paths.items()}
    overrides |= {"training.max_steps": steps, "training.eval_frequency": steps}
    if name == "char-lm":
        overrides |= {"corpora.train.skip": 0, "corpora.dev.limit": 4, "training.batcher.size": 40}
    train(CONFIGS[name], output, overrides=overrides)
    return spacy.load(output / "model-last")


def weights(nlp, layer, name):
    nodes = (node for _, pipe in nlp.pipeline for node in pipe.model.walk())
    return next(node for node in nodes if node.name == layer).get_param(name)


@pytest.mark.parametrize("name", sorted(set(CONFIGS) - {"transformer", "char-lm"}))
def test_each_config_learns_its_sample(name, data, tmp_path):
    scores = run(name, data, tmp_path).meta["performance"]
    main = next(scores[key] for key in ("tag_acc", "chunks_f", "cats_score") if key in scores)
    assert main > 0.5


def test_a_language_model_learns_and_stays_frozen_in_a_tagger(data, tmp_path):
    model = run("char-lm", data, tmp_path / "lm")
    assert model.meta["performance"]["char_likelihood"] > 0.02  # guessing gives 1 in 320
    tagger = run("hinflair", data, tmp_path / "tagger", steps=3, start=tmp_path / "lm/model-last")
    assert (weights(tagger, "char_states", "E") == weights(model, "char_states", "E")).all()


def test_fine_tuning_starts_where_the_first_model_stopped(data, tmp_path):
    first = run("domain", data, tmp_path / "first")
    second = run("domain", data, tmp_path / "second", steps=1, start=tmp_path / "first/model-last")
    assert second.meta["performance"]["tag_acc"] >= first.meta["performance"]["tag_acc"] - 0.05


@pytest.mark.skipif(not find_spec("spacy_transformers"), reason="needs the transformers extra")
def test_xlm_r_trains_under_the_crf(data, tmp_path):
    """XLM-R's own tokenizer and architecture, shrunk and with random weights."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    name, folder = "FacebookAI/xlm-roberta-base", tmp_path / "xlm-r"
    sizes = {"hidden_size": 24, "intermediate_size": 24, "num_hidden_layers": 1}
    AutoModel.from_config(AutoConfig.from_pretrained(name, **sizes)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(name).save_pretrained(folder)
    overrides = {f"paths.{split}": str(data / "corpus.jsonl") for split in ("train", "dev")}
    overrides["components.ner.model.tok2vec.tok2vec.name"] = str(folder)
    overrides["training.optimizer.learn_rate.initial_rate"] = 0.005
    overrides |= {"training.max_steps": 60, "training.eval_frequency": 60}
    train(CONFIGS["transformer"], tmp_path, overrides=overrides)
    assert srsly.read_json(tmp_path / "model-last/meta.json")["performance"]["ents_f"] > 0.5


def test_every_config_is_in_the_experiments():
    runs = srsly.read_yaml(ROOT / "configs/experiments.yml")["runs"]
    assert {Path(run["config"]).stem for run in runs.values()} == set(CONFIGS)
    assert {run["start"] for run in runs.values() if "start" in run} <= set(runs)
