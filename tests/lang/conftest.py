import pytest

from spacy_indoaryan.lang import LANGUAGES, blank


@pytest.fixture(scope="session")
def blanks():
    """One pipeline for each language; a test that changes a pipeline makes its own."""
    return {lang: blank(lang) for lang in LANGUAGES}
