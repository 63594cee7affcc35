"""The tokenizer: split at whitespace, cut each chunk once, then find the sentences."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from . import check_language
from .abbreviations import Abbreviations
from .context import find_elisions, find_initials, join_tokens
from .pieces import PieceSplitter
from .script import is_blank
from .sentences import find_sentence_starts, set_sentence_starts
from .special_cases import SpecialCases
from .suffixes import BUNDLED_SUFFIXES, SuffixSplitter

FORMAT_VERSION = 1
_CACHED_CHUNKS = 200_000
_CACHED_CHUNK_LENGTH = 40

# All whitespace but a single space between two words.
_split_at_gaps = re.compile(r"(\s(?:\s+|(?<! )|\Z|(?<=\A )))").split
_has_apostrophe = re.compile("['’‘ʼ`´]").search
_ELIDING_LANGUAGES = ("bho", "mai", "mag")

# The tokens of a chunk and their spaces. The garbage collector stops tracking such tuples.
_Entry = tuple[tuple[str, ...], tuple[bool, ...]]


class Tokenizer:
    """Tokens and sentence starts in linear time. `doc.text` is always exactly the input."""

    def __init__(self, vocab: Vocab, lang: str, sentences: bool = True):
        self.vocab = vocab
        self.lang = check_language(lang)
        self.sentences = sentences
        self._suffixes: SuffixSplitter | None = None
        self._cache: dict[str, _Entry] = {}
        self._reset_rules()

    def _reset_rules(self) -> None:
        self.abbreviations = Abbreviations(self.lang)
        self._special_cases = SpecialCases()
        split_word = self._split_suffixes if self.lang == "ne" else None
        self._split_pieces = PieceSplitter(self.lang, self.abbreviations, split_word)
        self._cache.clear()

    def __call__(self, text: str) -> Doc:
        words, spaces = self.split_words(text)
        doc = Doc(self.vocab, words=words, spaces=spaces)
        if words and self.sentences:
            set_sentence_starts(doc, find_sentence_starts(words, spaces, self.abbreviations))
        self._special_cases.set_norms(doc, words)
        return doc

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def split_sentences(self, text: str) -> list[list[str]]:
        """The same tokens and sentences as strings, without whitespace and without a Doc."""
        words, spaces = self.split_words(text)
        starts = find_sentence_starts(words, spaces, self.abbreviations)
        sentences = (
            [word for word in words[start:end] if not is_blank(word)]
            for start, end in pairwise([*starts, len(words)])
        )
        return [sentence for sentence in sentences if sentence]

    def split_words(self, text: str) -> tuple[list[str], list[bool]]:
        """The `words` and `spaces` of a Doc."""
        words: list[str] = []
        spaces: list[bool] = []
        cached = self._cache.get
        for i, part in enumerate(_split_at_gaps(text)):
            if i % 2:
                if words and part[0] == " ":
                    spaces[-1] = True
                    part = part[1:]
                if part:
                    words.append(part)
                    spaces.append(False)
            elif part:
                for chunk in part.split(" "):
                    pieces, gaps = cached(chunk) or self._split_chunk(chunk)
                    words += pieces
                    spaces += gaps
                spaces[-1] = False
        joins: set[int] = set()
        if "." in text:
            joins.update(find_initials(words, spaces, self.abbreviations))
        if self.lang in _ELIDING_LANGUAGES and _has_apostrophe(text):
            joins.update(find_elisions(words, spaces))
        return join_tokens(words, spaces, joins) if joins else (words, spaces)

    def _split_chunk(self, chunk: str) -> _Entry:
        if self._special_cases.rules:
            pieces = self._special_cases.split(chunk, self._split_pieces)
        else:
            pieces = self._split_pieces(chunk)
        entry = tuple(pieces), (False,) * (len(pieces) - 1) + (True,)
        if len(chunk) <= _CACHED_CHUNK_LENGTH:
            if len(self._cache) >= _CACHED_CHUNKS:
                self._cache.clear()
            self._cache[chunk] = entry
        return entry

    @property
    def suffixes(self) -> SuffixSplitter:
        """The Nepali suffix splitter; the bundled one is read only if no other was given."""
        if self._suffixes is None:
            self._suffixes = SuffixSplitter.from_disk(BUNDLED_SUFFIXES)
        return self._suffixes

    def _split_suffixes(self, word: str) -> list[str]:
        return self.suffixes.split(word)

    def load_suffixes(self, path: Path) -> None:
        """Use another trained Nepali suffix splitter; it is saved with the pipeline."""
        self._suffixes = SuffixSplitter.from_disk(path)
        self._cache.clear()

    def add_abbreviations(self, abbreviations: Iterable[str] | str) -> None:
        """Keep the full stop with these words, so that it ends no sentence."""
        self._cache.clear()
        self.abbreviations.add([abbreviations] if isinstance(abbreviations, str) else abbreviations)

    def add_special_case(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        """As in spaCy: cut `string` into the tokens given by ORTH, each with an optional NORM."""
        self._special_cases.add(string, substrings)
        self._cache.clear()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        state = {
            "format": FORMAT_VERSION,
            "abbreviations": self.abbreviations.added,
            "special_cases": self._special_cases.rules,
            "suffixes": self.suffixes.to_bytes() if self.lang == "ne" else None,
        }
        return srsly.msgpack_dumps(state)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Tokenizer":
        try:
            state = srsly.msgpack_loads(data)
        except ValueError:
            state = None
        if not isinstance(state, dict) or state.get("format") != FORMAT_VERSION:
            raise InputError(f"not a spacy_indoaryan tokenizer of format {FORMAT_VERSION}")
        self._reset_rules()
        self.add_abbreviations(state["abbreviations"])
        for string, tokens in state["special_cases"].items():
            self.add_special_case(string, tokens)
        if state["suffixes"] is not None:
            self._suffixes = SuffixSplitter.from_bytes(state["suffixes"])
        return self

    def to_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: Path | str, *, exclude: Iterable[str] = ()) -> "Tokenizer":
        return self.from_bytes(Path(path).read_bytes())

    def __reduce__(self) -> tuple[Any, ...]:
        return Tokenizer, (self.vocab, self.lang, self.sentences), self.to_bytes()

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data)


@spacy.registry.tokenizers("indoaryan.Tokenizer.v1")
def create_tokenizer(
    abbreviations: list[str] | None = None, sentences: bool = True
) -> Callable[[Language], Tokenizer]:
    """`sentences = false` leaves boundaries unset, for a parser or senter to decide."""

    def make_tokenizer(nlp: Language) -> Tokenizer:
        tokenizer = Tokenizer(nlp.vocab, check_language(nlp.lang), sentences)
        tokenizer.add_abbreviations(abbreviations or ())
        return tokenizer

    return make_tokenizer
