"""Accuracy against speed beside CRFsuite, UDPipe 1, spaCy and XLM-R, and the README's picture.

Each rival is trained for one layer on the train split, and scored on the test split with gold
tokens. Speed is CPU time on one thread, over the corpus's train and test sentences, from words to
labels. Ours is the bundled pipeline with all its layers. XLM-R's figures are those of the
`experiments` workflow, if that has run.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from common import WORK, cpu_seconds

import spacy
import srsly
from crfsuite import Labeller, train_crfsuite
from matplotlib import pyplot
from spacy.cli.init_config import init_config
from spacy.training import Example
from ufal import udpipe

import spacy_indoaryan
from spacy_indoaryan.corpora.formats.docs import to_doc
from spacy_indoaryan.corpora.labelled import read_split
from spacy_indoaryan.corpora.sentence import Sentence
from spacy_indoaryan.training.readers import bare_doc
from spacy_indoaryan.training.scoring import count_matches, f1, labels_of, predict

TASKS = {
    "Maithili tags, accuracy": ("mai", "bmm-mai", "tags"),
    "Nepali names, F1": ("ne", "ebiquity", "names"),
}
SPACY_EPOCHS = {"tags": 15, "names": 6}
OURS = "spacy_indoaryan"
SHORT_TYPES = {"PERSON": "PER", "LOCATION": "LOC", "FACILITY": "LOC", "ORGANIZATION": "ORG"}


def train_spacy(sentences: list[Sentence], layer: str) -> tuple[spacy.Language, float]:
    """The efficient CNN, and the words a second at which it trained."""
    pipeline = ["tagger" if layer == "tags" else "ner"]
    config = init_config(lang="hi", pipeline=pipeline, optimize="efficiency")
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    return nlp, fit(nlp, sentences, SPACY_EPOCHS[layer])


def our_training_speed(lang: str, sentences: list[Sentence], layer: str) -> float:
    nlp = spacy_indoaryan.blank(lang)
    nlp.add_pipe("indoaryan_tagger" if layer == "tags" else "indoaryan_ner")
    return fit(nlp, sentences, epochs=2)


def fit(nlp: spacy.Language, sentences: list[Sentence], epochs: int) -> float:
    spacy.util.fix_random_seed(0)
    examples = [Example(bare_doc(s, nlp.vocab), to_doc(s, nlp.vocab)) for s in sentences]
    optimizer = nlp.initialize(lambda: examples)

    def run() -> None:
        for _ in range(epochs):
            random.shuffle(examples)
            for batch in spacy.util.minibatch(examples, 32):
                nlp.update(batch, sgd=optimizer, drop=0.1)

    return epochs * sum(map(len, examples)) / cpu_seconds(run)


def train_udpipe(sentences: list[Sentence]) -> Labeller:
    def convert(sentence: Sentence, with_tags: bool) -> udpipe.Sentence:
        converted = udpipe.Sentence()
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            converted.addWord(word).xpostag = tag if with_tags else ""
        return converted

    examples = udpipe.Sentences([convert(sentence, True) for sentence in sentences])
    options = "use_lemma=0;provide_lemma=0;use_feats=0;provide_feats=0;iterations=10"
    data = udpipe.Trainer.train(
        "morphodita_parsito", examples, udpipe.Sentences(), "none", options, "none"
    )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "model").write_bytes(data)
        model = udpipe.Model.load(str(path))

    def label(sentence: Sentence) -> Sentence:
        model.tag(converted := convert(sentence, False), model.DEFAULT)
        return Sentence(sentence.words, tags=[word.xpostag for word in converted.words][1:])

    return lambda gold: list(map(label, gold))


def three_types(sentence: Sentence) -> Sentence:
    kinds = SHORT_TYPES | {short: short for short in SHORT_TYPES.values()}
    labels = (label or "O" for label in labels_of(sentence, "names"))
    names = [label[:2] + kinds[label[2:]] if label[2:] in kinds else "O" for label in labels]
    return Sentence(sentence.words, tags=sentence.tags, names=names)


def measure(lang: str, corpus: str, layer: str) -> Iterator[tuple[str, float, float, str]]:
    train, test = (read_split(WORK / "corpus", corpus, split) for split in ("train", "test"))
    cnn, training_speed = train_spacy(train, layer)
    tools = {
        OURS: partial(predict, spacy_indoaryan.load(lang)),
        "spaCy": partial(predict, cnn),
        "CRFsuite": train_crfsuite(train, layer),
    }
    if layer == "tags":
        tools["UDPipe 1"] = train_udpipe(train)
    training = {OURS: our_training_speed(lang, train, layer), "spaCy": training_speed}
    words = sum(len(sentence.words) for sentence in train + test)
    for name, label in tools.items():
        speed = words / cpu_seconds(partial(label, train + test))
        gold, found = ([*map(three_types, side)] for side in (test, label(test)))
        trains = f"{training[name]:,.0f}" if name in training else ""
        yield name, float(f1(count_matches(gold, found, layer).sum(axis=0))), speed, trains
    if layer == "names" and (path := WORK / "experiments/names-xlm-r/result.json").exists():
        result = srsly.read_json(path)["test"]
        yield "XLM-R base", result["score"][0], result["speed"], ""


def draw(results: dict[str, list], path: Path) -> None:
    figure, panels = pyplot.subplots(
        1, len(results), figsize=(9, 3), sharex=True, layout="constrained"
    )
    for panel, (task, rows) in zip(panels, results.items(), strict=True):
        for name, score, speed, _ in rows:
            panel.scatter(speed, score, color="#1f4fa3" if name == OURS else "#8a919c")
            name = f"{name}, all layers" if name == OURS else name
            panel.annotate(
                name, (speed, score), xytext=(0, 6), textcoords="offset points", ha="center"
            )
        panel.set(title=task, xscale="log", xlabel="Words a second, one thread")
        panel.margins(0.25)
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path, default=Path("docs/accuracy-and-speed.png"))
    picture = parser.parse_args().picture
    results = {task: list(measure(*settings)) for task, settings in TASKS.items()}
    print("| Task | Tool | Score | Words/s | Training words/s |\n|---|---|--:|--:|--:|")
    for task, rows in results.items():
        for name, score, speed, trains in rows:
            print(f"| {task} | {name} | {score:.1f} | {speed:,.0f} | {trains} |")
    draw(results, picture)
