"""A wheel for each pipeline with its model card, beside the plugin's own wheel."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import srsly

from ..bundled import read_pipeline
from ..errors import InputError
from ..files import replace_when_complete
from ..lang import LANGUAGES
from .bundling import copy_bundle
from .jobs import run_in_parallel
from .plan import Plan
from .report import score_table
from .schemes import CHUNK_CORPUS, MAIN_CORPUS

PLUGIN_FILES = ("pyproject.toml", "README.md", "LICENSE")
PACKAGE = "spacy_indoaryan"


def build_wheels(plan: Plan) -> None:
    with replace_when_complete(plan.wheels) as draft:
        draft.mkdir()
        run_in_parallel(_build, [(plan, target, draft) for target in (PACKAGE, *LANGUAGES)])
    print(*sorted(plan.wheels.iterdir()), sep="\n")


def _build(plan: Plan, target: str, output: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        source = (
            _copy_plugin(plan, scratch) if target == PACKAGE else _package(plan, target, scratch)
        )
        # The `train` extra brings setuptools, so no build has to download its own.
        _run("build", "--wheel", "--no-isolation", "--outdir", output, source)


def _copy_plugin(plan: Plan, folder: Path) -> Path:
    for name in PLUGIN_FILES:
        shutil.copy(name, folder)
    shutil.copytree(PACKAGE, folder / PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
    copy_bundle(plan.bundle, folder / PACKAGE / "bundled")
    return folder


def _package(plan: Plan, lang: str, folder: Path) -> Path:
    nlp = read_pipeline(lang, plan.bundle)
    nlp.meta["notes"] = _notes(plan, lang)
    nlp.to_disk(folder / "pipeline")
    _run("spacy", "package", folder / "pipeline", folder, "--build", "none")
    return next(folder.glob(f"{lang}_*"))


def _notes(plan: Plan, lang: str) -> str:
    """The part of the model card that spaCy does not write by itself."""
    scores = srsly.read_json(plan.metrics / "test.json")
    chunks = "" if CHUNK_CORPUS[lang] == MAIN_CORPUS[lang] else "Chunks come by transfer. "
    return (
        f"### Test scores\n\n{score_table({lang: scores[lang]})}\n"  # type: ignore[index, call-overload]
        f"{chunks}Names follow model-labelled data; human-labelled names exist only for Hindi and "
        "Nepali. One teacher learned from every source listed, so all their licences apply, and "
        "most of them forbid commercial use."
    )


def _run(module: str, *arguments: str | Path) -> None:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        raise InputError(f"`{module} {arguments[0]}` failed:\n{result.stdout}{result.stderr}")
