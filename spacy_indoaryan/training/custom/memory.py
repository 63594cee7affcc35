"""What a pipeline remembers of its training corpus, as hashes in its meta, so no text travels."""

import base64
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from spacy.language import Language

from ...corpora.sentence import Sentence
from ...lang.endings import word_hash
from .corpus import identity

META_KEY = "indoaryan"


@dataclass
class Memory:
    """The commonest tag of each word, which may be empty, and the sentences."""

    tags: dict[int, str]
    sentences: set[int]

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Memory":
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for word, tag in zip(
                sentence.words, sentence.tags or [""] * len(sentence.words), strict=True
            ):
                counts[word][tag or ""] += 1 if tag else 0
        by_hash: dict[int, Counter[str]] = defaultdict(Counter)
        for word, own in counts.items():
            by_hash[word_hash(word)].update(own)
        tags = {key: own.most_common(1)[0][0] for key, own in by_hash.items()}
        return cls(tags, set(map(_sentence_hash, sentences)))

    def has_word(self, word: str) -> bool:
        return word_hash(word) in self.tags

    def has_sentence(self, sentence: Sentence) -> bool:
        return _sentence_hash(sentence) in self.sentences

    @cached_property
    def _usual_tag(self) -> str:
        tags = Counter(filter(None, self.tags.values()))
        return max(tags, key=tags.__getitem__, default="")

    def guess_tags(self, sentence: Sentence) -> list[str | None]:
        """Each word's commonest tag; for an unseen word, the tag that most words have."""
        return [self.tags.get(word_hash(word)) or self._usual_tag for word in sentence.words]

    def store(self, nlp: Language) -> None:
        words = defaultdict(list)
        for key, tag in self.tags.items():
            words[tag].append(key)
        # A list, since spaCy reads a dot in a key of the meta as nesting.
        stored = {"words": [[tag, _pack(keys)] for tag, keys in words.items()]}
        nlp.meta.setdefault(META_KEY, {}).update(stored, sentences=_pack(self.sentences))

    @classmethod
    def read(cls, nlp: Language) -> "Memory | None":
        stored: Any = nlp.meta.get(META_KEY)
        if not stored or "words" not in stored:
            return None
        tags = {key: tag for tag, keys in stored["words"] for key in _unpack(keys)}
        return cls(tags, set(_unpack(stored["sentences"])))


def _sentence_hash(sentence: Sentence) -> int:
    return zlib.crc32(identity(sentence).encode())


def _pack(hashes: Iterable[int]) -> str:
    return base64.b64encode(np.array(sorted(hashes), "<u4").tobytes()).decode()


def _unpack(text: str) -> list[int]:
    return np.frombuffer(base64.b64decode(text), "<u4").tolist()
