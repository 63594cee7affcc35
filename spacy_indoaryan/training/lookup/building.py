"""The workflow step: fit a lexicon without the held-out words, score it, and refit it with them."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import srsly
from tqdm import tqdm

from ...corpora.dictionaries import (
    Answers,
    Dictionary,
    Entry,
    held_out_answers,
    read_entries,
    through_english,
)
from ...corpora.labelled import read_held_out
from ...corpora.parallel import read_parallel
from ...corpora.splits import bucket
from ...corpora.standoff import held_out_digests
from ...files import replace_when_complete
from ...lang.script import normalize
from ...translation.direction import Direction
from ...translation.lexicon import DIRECTIONS, ENGLISH, HINDI, PAIRS, Lexicon, WordList
from ...translation.links import Links
from ...translation.storage import read_lexicon, write_lexicon
from ...translation.translator import is_word
from ...vectors.correlational import CorrNetSettings
from ...vectors.english import read_english
from ...vectors.linear_maps import standardize
from ...vectors.sources import load_vectors
from ..plan import Plan
from .aligning import Texts, align_texts, with_indirect_links
from .fitting import WordPairs, fit_bridges, narrow_english, sure_links
from .ranking import ranking_examples, train_ranker
from .scoring import lookup_tables, score_direction
from .word_lists import devanagari_words

# Words that two languages' raw texts share are paired with themselves, up to this many.
SHARED_WORDS = 3000

Directions = dict[tuple[str, str], Answers]


def english_source(plan: Plan) -> str:
    settings: Any = srsly.read_yaml(plan.lookup)
    name = settings["english"]
    return name if Path(name).exists() else os.environ.get("INDOARYAN_ENGLISH", name)


def build_lookup(plan: Plan, split: str) -> str:
    """Write the lexicon that ships, and the scores on `split` of one that never saw those words."""
    builder = Builder(plan)
    dev, scored = (held_out_answers(builder.entries, name) for name in ("dev", split))
    test = held_out_answers(builder.entries, "test")
    practice = _practice(builder.entries, dev, test)
    everything = (practice, dev, test)
    unseen = {word for answers in everything for own in answers.values() for word, _ in own}
    lexicon = builder.fit(lambda e: e.split != "train", unseen)
    directions = {d: Direction(lexicon, *d) for d in _progress(DIRECTIONS, "held-out lookup")}
    examples = (ranking_examples(directions[d], own) for d, own in practice.items() if own)
    lexicon.ranker = train_ranker(examples, builder.settings["ranker_steps"])
    scores = {"-".join(d): score_direction(directions[d], a) for d, a in scored.items() if a}
    directions.clear()
    # A dictionary's own test file stays unseen, so that anyone can score the shipped model on it.
    published = {
        normalize(e.word) for e in builder.entries if e.dictionary.test_file and e.split == "test"
    }
    final = replace(builder.fit(lambda entry: False, published), ranker=lexicon.ranker)
    for source, target in _progress(DIRECTIONS, "lookup"):
        Direction(final, source, target)
    with replace_when_complete(plan.lexicon) as draft:
        write_lexicon(final, draft, with_subwords=True)
    if answers := scored.get((HINDI, ENGLISH)):
        shipped = Direction(read_lexicon(plan.lexicon), HINDI, ENGLISH)
        scores["hi-en, as shipped"] = score_direction(shipped, answers)
    tables = lookup_tables(scores)
    with replace_when_complete(plan.metrics / f"lookup-{split}.json") as draft:
        srsly.write_json(draft, scores)
    with replace_when_complete(plan.metrics / f"lookup-{split}.md") as draft:
        draft.write_text(tables, encoding="utf-8")
    return tables


def _practice(entries: list[Entry], dev: Directions, test: Directions) -> Directions:
    """What the ranker learns from: the dev words, and rarer Hindi ones. None is a test word."""
    rare: dict[str, set[str]] = defaultdict(set)
    for entry in map(Entry.normalized, entries):
        if entry.dictionary.practice and is_word(entry.word, HINDI) and bucket(entry.word) == "dev":
            rare[entry.word].add(entry.english)
    more = {(HINDI, ENGLISH): sorted((rare | dict(dev[HINDI, ENGLISH])).items())}
    tested = {direction: {word for word, _ in own} for direction, own in test.items()}
    return {d: [row for row in own if row[0] not in tested[d]] for d, own in (dev | more).items()}


def _progress(items: list, title: str) -> Iterable:
    return tqdm(items, title, leave=False, disable=None)


class Builder:
    """Holds what every fit needs."""

    def __init__(self, plan: Plan):
        self.plan = plan
        self.settings: Any = srsly.read_yaml(plan.lookup)
        self.entries: list[Entry] = []
        for fields in self.settings["dictionaries"]:
            frozen: Any = {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
            self.entries += read_entries(Dictionary(**frozen), plan.sources)
        table, self.english_zipf = read_english(
            english_source(plan), self.settings["words"][ENGLISH]
        )
        self.english, self.english_vectors = WordList([*table.words]), standardize(table.matrix)
        self.subwords = load_vectors(str(plan.embeddings / HINDI)).vectors
        self.texts: Texts = {}
        held_out, digests = read_held_out(plan.corpus), held_out_digests(plan.model_labels)
        for text in self.settings["parallel"]:
            lines = read_parallel(
                plan.sources / text["source"], [*text["files"].values()], held_out, digests
            )
            self.texts.setdefault(tuple(text["files"]), []).extend(lines)  # type: ignore[arg-type]

    def fit(self, is_held_out: Callable[[Entry], bool], unseen: set[str]) -> Lexicon:
        """No entry or induced pair that holds one of the `unseen` words trains anything."""
        entries = [
            entry
            for entry in map(Entry.normalized, self.entries)
            if not is_held_out(entry) and unseen.isdisjoint(f"{entry.word} {entry.english}".split())
        ]
        single = [e for e in entries if is_word(e.word, e.lang) and is_word(e.english, ENGLISH)]
        limits = {lang: n for lang, n in self.settings["words"].items() if lang != ENGLISH}
        listed = ((e.lang, e.word) for e in single if e.dictionary.scores)
        words, zipf, spellings = devanagari_words(self.plan.vocabulary, limits, listed)
        zipf[ENGLISH], spellings[ENGLISH] = self.english_zipf, {}
        lexicon = Lexicon(words, self.english, zipf, spellings, self.subwords, self.english_vectors)
        lexicon.links = self._link(lexicon, entries)
        pairs: WordPairs = {
            pair: {both for both in own if unseen.isdisjoint(both)}
            for pair, own in sure_links(lexicon).items()
        }
        for pair, both in _listed_pairs(lexicon, single):
            pairs[pair].add(both)
        lexicon = narrow_english(lexicon, pairs, self.settings["english_width"])
        return fit_bridges(lexicon, pairs, CorrNetSettings(**self.settings["corrnet"]))

    def _link(self, lexicon: Lexicon, entries: list[Entry]) -> dict[str, Links]:
        texts = {pair: list(lines) for pair, lines in self.texts.items()}
        for entry in entries:
            if entry.dictionary.phrases and " " in entry.word:
                texts.setdefault((entry.lang, ENGLISH), []).append((entry.word, entry.english))
        return with_indirect_links(align_texts(lexicon, texts, self.plan.suffixes))


def _listed_pairs(
    lexicon: Lexicon, entries: list[Entry]
) -> Iterator[tuple[tuple[str, str], tuple[str, str]]]:
    yield from (((e.lang, ENGLISH), (e.word, e.english)) for e in entries)
    hindi = [e for e in entries if e.lang == HINDI and not e.dictionary.phrases]
    others = [e for e in entries if e.lang != HINDI and not e.dictionary.phrases]
    for entry, word in through_english(others, hindi):
        yield (entry.lang, HINDI), (entry.word, word)
    for lang, hub in (pair for pair in PAIRS if pair[1] == HINDI):
        common = lexicon.candidates(lang).ids[:SHARED_WORDS]
        for word in common[lexicon.zipf[hub][common] >= lexicon.zipf[lang][common] - 0.5]:
            yield (lang, hub), (lexicon.devanagari.norms[word],) * 2
