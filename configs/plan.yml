# What `spacy project run all` builds. `overrides` are dotted keys of the spaCy config.
work: work
pins: assets/sources.json
corpora: configs/corpora.yml
raw_text: configs/raw.yml
name_labels: assets/names
# Read instead of downloading, if it exists.
mirror: ../shared/data

vectors:
  # Words of each language in an epoch; a small language's text is repeated.
  words: {hi: 8000000, ne: 8000000, bho: 1800000, mai: 1400000, mag: 2700000}
  # The rest is passed to floret.
  model: cbow
  dim: 96
  bucket: 80000
  hashCount: 2
  minn: 3
  maxn: 5
  minCount: 3
  ws: 3
  neg: 7
  epoch: 4
  lr: 0.06

teacher:
  config: configs/teacher.cfg
  members: 2

silver:
  # Words of raw text that the teacher labels, at most.
  words: {ne: 2000000, hi: 1500000, mag: 1500000, bho: 1200000, mai: 1000000}

student:
  config: configs/student.cfg
  languages:
    hi:
      nlp.pipeline: [sentencizer, tok2vec, tagger, upos, morphologizer, lemmatizer, chunker, ner]
    ne:
      components.tagger.foreign_tag: FW
    bho: {}
    mag: {}
    mai: {}
