"""`token._.translations`, looked up only when it is read."""

from spacy.language import Language
from spacy.tokens import Doc, Token

from .. import lookup

# In `doc.user_data`: the arguments of `lookup`, so that they travel with the Doc.
LOOKUP_KEY = "indoaryan.lookup"


class Translations:
    def __init__(self, **settings: str | int | None):
        self.settings = settings
        _register()

    def __call__(self, doc: Doc) -> Doc:
        _register()  # a worker process has not run the factory
        doc.user_data[LOOKUP_KEY] = self.settings.copy()
        return doc


def _register() -> None:
    if not Token.has_extension("translations"):
        Token.set_extension("translations", getter=_translations)


def _translations(token: Token) -> list[tuple[str, float]]:
    return lookup(token.text, source=token.doc.lang_, **token.doc.user_data.get(LOOKUP_KEY, {}))


@Language.factory(
    "indoaryan_translations",
    assigns=["token._.translations"],
    default_config={"target": "en", "n": 5, "dictionary": None, "model": None},
)
def make_translations(
    nlp: Language, name: str, target: str, n: int, dictionary: str | None, model: str | None
) -> Translations:
    return Translations(target=target, n=n, dictionary=dictionary, model=model)
