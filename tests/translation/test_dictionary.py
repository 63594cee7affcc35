import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_indoaryan.errors import InputError
from spacy_indoaryan.lang.script import normalize
from spacy_indoaryan.translation.dictionary import read_dictionary


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("dictionary") / "words.csv"

    def read(text, *languages):
        if text is not None:
            path.write_bytes(text.encode())
        return read_dictionary(path, *languages or ("hi", "en"))

    read.path = path
    return read


@pytest.mark.parametrize(
    "text",
    [
        "पानी\twater\nघर\thouse\nघर\thome\n",
        "पानी water\nघर house\nघर home\n",
        '\ufeff"पानी";"water";\r\n;;\r\n"घर";"house";"home"\r\n',
        "My words, 2024\n\nEnglish,HINDI,note\nwater,पानी,cold\nhouse,घर,\nhome,घर,\n,नल,later\n",
        "मेरा शब्दकोश\nwater, पानी\nhouse, घर\nhome, घर",
        "id,शब्द,अर्थ\n1,पानी,water\n2,घर,house\n3,घर,home\n",
    ],
)
def test_files_as_people_save_them(read, text):
    assert read(text) == {"पानी": ["water"], "घर": ["house", "home"]}


def test_a_header_tells_two_devanagari_columns_apart(read):
    assert read("hi\tmai\nहै\tअछि\n", "mai", "hi") == {"अछि": ["है"]}
    assert read("अछि\tहै\n", "mai", "hi") == {"अछि": ["है"]}


@pytest.mark.parametrize(
    "text, message",
    [
        ("पानी,water\nघर\n", "words.csv:2: expected a word and its translation"),
        ('पानी,water\nघर,"house\n', "not valid TSV or CSV"),
        ("", "no entries"),
        ("Nepali,English,POS\nभात,rice,noun\n", "1: its columns are Nepali and English, not Hindi"),
    ],
)
def test_bad_files_are_explained(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(
    st.dictionaries(
        st.text("कखगि", min_size=1), st.from_regex(r'a[a-c,;"]{0,4}', fullmatch=True), min_size=1
    ),
    st.sampled_from(",\t"),
)
def test_what_a_spreadsheet_writes_reads_back(read, entries, separator):
    with read.path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(entries.items())
    found = read(None)
    assert all(english in found[normalize(word)] for word, english in entries.items())
