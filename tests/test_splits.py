from spacy_indoaryan.corpora.splits import bucket, sentence_key


def test_the_key_ignores_tokens_punctuation_digits_and_encoding():
    assert sentence_key(["घर", "मा", "१२", "ok", "\u095b", "।"]) == "घरमा\u091c\u093c"
    assert sentence_key(["घरमा", "\u091c\u093c"]) == "घरमा\u091c\u093c"


def test_buckets_follow_sha1():
    # From `printf KEY | sha1sum`, taken modulo 10.
    assert [bucket(key) for key in ("नदी", "घर", "फूल")] == ["test", "dev", "train"]
