"""Strings that the user has said how to cut."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import regex
from spacy.attrs import NORM, ORTH, intify_attrs
from spacy.tokens import Doc


class SpecialCases:
    def __init__(self) -> None:
        self.rules: dict[str, list[dict[str, str]]] = {}
        self._pattern: regex.Pattern[str] | None = None
        self._with_norms: dict[str, list[list[dict[str, str]]]] = {}

    def add(self, string: str, substrings: Iterable[Mapping[Any, str]]) -> None:
        tokens = [intify_attrs(dict(token)) for token in substrings]
        if any(token.keys() - {ORTH, NORM} or not token.get(ORTH) for token in tokens):
            raise ValueError(f"each token of {string!r} needs an ORTH, and may only add a NORM")
        if string.split() != [string] or "".join(token[ORTH] for token in tokens) != string:
            raise ValueError(f"the tokens of {string!r} must spell it exactly, with no spaces")
        names = {ORTH: "ORTH", NORM: "NORM"}
        self.rules[string] = [{names[key]: token[key] for key in token} for token in tokens]
        self._pattern = None

    def _compile(self) -> regex.Pattern[str]:
        self._with_norms = {}
        for tokens in self.rules.values():
            if any("NORM" in token for token in tokens):
                self._with_norms.setdefault(tokens[0]["ORTH"], []).append(tokens)
        return regex.compile(r"(?<!\w)(\L<strings>)(?!\w)", strings=list(self.rules))

    def split(self, chunk: str, split_rest: Callable[[str], list[str]]) -> list[str]:
        """Cut out the special cases, also from between punctuation."""
        self._pattern = self._pattern or self._compile()
        pieces = []
        for i, part in enumerate(self._pattern.split(chunk)):
            if i % 2:
                pieces += [token["ORTH"] for token in self.rules[part]]
            elif part:
                pieces += split_rest(part)
        return pieces

    def set_norms(self, doc: Doc, words: list[str]) -> None:
        if not self._with_norms:
            return
        for start, word in enumerate(words):
            for tokens in self._with_norms.get(word, ()):
                span = doc[start : start + len(tokens)]
                if span.text == "".join(token["ORTH"] for token in tokens):
                    for token, rule in zip(span, tokens, strict=False):
                        token.norm_ = rule.get("NORM", token.norm_)
