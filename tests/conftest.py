from pathlib import Path

import pytest
from hypothesis import settings
from typer.testing import CliRunner

from spacy_indoaryan.cli import app

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpus mirror")
    return folder


@pytest.fixture(scope="session")
def cli():
    """Runs `indoaryan` in this process. An InputError is raised, not printed."""

    def invoke(*arguments, text=None):
        return CliRunner().invoke(app, [*map(str, arguments)], input=text, catch_exceptions=False)

    return invoke
