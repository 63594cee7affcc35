import pytest

from spacy_indoaryan.lang import blank


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """A pipeline of rules, so that the expected labels do not depend on trained weights."""
    nlp = blank("bho")
    nlp.add_pipe("attribute_ruler").add([[{"ORTH": "पटना"}]], {"TAG": "NNP", "POS": "PROPN"})
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "LOCATION", "pattern": "पटना"}])
    chunker = nlp.add_pipe("span_ruler", config={"spans_key": "chunks"})
    chunker.add_patterns([{"label": "NP", "pattern": "डॉ. राय"}])
    folder = tmp_path_factory.mktemp("model")
    nlp.to_disk(folder)
    return folder


@pytest.fixture
def run(cli, model):
    def invoke(*arguments, text=None, pipeline=("--model", model)):
        return cli("annotate", *pipeline, *arguments, text=text)

    return invoke
