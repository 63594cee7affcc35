"""Gathering the trained pipelines into the folder that the package ships."""

import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..bundled import PLUGIN, WEIGHTS_LICENCE, write_pipelines
from ..corpora.labelled import read_split
from ..corpora.name_types import ALL_TYPES, NAMES, THINGS
from ..corpora.sources import read_pins
from ..files import replace_when_complete
from ..lang import LANGUAGES
from ..lang.endings import BUNDLED_WHOLE_WORDS
from ..lang.suffixes import BUNDLED_SUFFIXES
from ..translation.storage import read_lexicon, write_lexicon
from .custom.memory import Memory
from .evaluation import MODEL_LABELLED, evaluate, type_f1
from .plan import Plan
from .schemes import MAIN_CORPUS

# A type whose dev F1, pooled over the languages, is lower than this is off by default.
LOWEST_TYPE_F1 = 50


def build_bundle(plan: Plan) -> None:
    trained = (_load_trained(plan, lang, {}) for lang in LANGUAGES)
    scores = [evaluate(nlp, plan, "dev").get(MODEL_LABELLED) for nlp in trained]
    counts = [found["by type"] for found in scores if found]
    off = [
        name
        for name in ALL_TYPES
        if name not in NAMES and type_f1(c[name] for c in counts if name in c) < LOWEST_TYPE_F1
    ]
    with replace_when_complete(plan.bundle) as draft:
        draft.mkdir()
        write_pipelines({lang: _finish(plan, lang, off) for lang in LANGUAGES}, draft)
        write_lexicon(read_lexicon(plan.lexicon), draft, with_subwords=False)
        shutil.copy(plan.trained_identifier, draft)
        shutil.copy(plan.suffixes, draft / BUNDLED_SUFFIXES.name)
        shutil.copy(plan.whole_words, draft / BUNDLED_WHOLE_WORDS.name)


def copy_bundle(bundle: Path, folder: Path) -> None:
    for file in bundle.iterdir():
        with replace_when_complete(folder / file.name) as draft:
            shutil.copy(file, draft)


def _load_trained(plan: Plan, lang: str, config: dict[str, Any]) -> Language:
    nlp = spacy.load(plan.pipelines / lang, config=config)
    if lang == "ne":
        tokenizer: Any = nlp.tokenizer
        tokenizer.load_suffixes(plan.suffixes)
    return nlp


def _finish(plan: Plan, lang: str, off: list[str]) -> Language:
    """Describe the pipeline, and leave out the settings that only made sense in our training."""
    trained = _load_trained(plan, lang, {"components": {"ner": {"terms": [*THINGS], "off": off}}})
    trained.add_pipe("indoaryan_translations", "translations")
    config = trained.config.interpolate()
    components = {name: config["components"][name] for name in trained.pipe_names}
    kept: Any = {"nlp": config["nlp"], "components": components}
    trained.config = spacy.util.load_model_from_config(kept, auto_fill=True).config
    release, pins = version(PLUGIN), read_pins(plan.pins)
    trained.meta.pop("performance", None)
    trained.meta.update(
        name="indoaryan_sm",
        version=release,
        description=f"{LANGUAGES[str(trained.lang)]}: tags, chunks, names and translations.",
        author="The spacy_indoaryan authors",
        license=WEIGHTS_LICENCE,
        requirements=[f"{PLUGIN}>={release}"],
        sources=[
            {"name": name, "url": pin.repo, "license": pin.licence, "author": pin.credit}
            for name, pin in pins.items()
            if name in plan.source_names
        ],
    )
    Memory.of(read_split(plan.corpus, MAIN_CORPUS[lang], "train")).store(trained)
    return trained
