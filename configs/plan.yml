# What `spacy project run all` builds. Dotted keys override the spaCy configs.
work: work
pins: assets/sources.json
corpora: configs/corpora.yml
raw_text: configs/raw.yml
model_labels: assets/labels
titles: {wikidict: [data/hi-en_wiki.txt, data/ne-en_wiki.txt]}
# Read instead of downloading, if it exists.
mirror: ../shared/data
vectors: configs/vectors.yml
lookup: configs/lookup.yml
identifier: configs/identifier.yml
experiments: configs/experiments.yml
# The methods corrnet and procrustes also need `dictionary`, a TSV or CSV file. `corrnet` sets the net.
align: {languages: [ne, hi], words: 100000, method: self-learning}

teacher:
  config: configs/teacher.cfg
  # One model each. The pipelines start from the first one's encoder, so it has their size.
  members:
    - {}
    - system.seed: 1
      components.tok2vec.model.width: 256
      components.tok2vec.model.depth: 2
      training.dropout: 0.2
      training.optimizer.learn_rate.initial_rate: 0.004
      training.max_steps: 16000

silver:
  # Words of raw text that the teacher labels, at most.
  words: {ne: 2000000, hi: 1500000, mag: 1500000, bho: 1200000, mai: 1000000}

student:
  config: configs/student.cfg
  languages:
    ne:
      components.tagger.foreign_tag: FW
      corpora.train.weights:
        {raw: 0.2, cle-nepali: 4.0, ebiquity: 3.5, danfe-ner: 4.0, names-*: 1.1, nepali-tnt: 0.3,
         upos-*: 3.0, chunks-*: 3.0}
      corpora.train.substitution: 0.4
      training.optimizer.learn_rate.initial_rate: 0.004
      training.dropout: 0.15
      training.max_steps: 11000
    hi:
      nlp.pipeline: [sentencizer, tok2vec, tagger, upos, morphologizer, lemmatizer, chunker, ner]
      corpora.train.weights:
        {raw: 0.15, hdtb: 1.4, il-ner: 2.0, names-*: 1.5, hindi-*: 0.15, hiner: 0.1}
      corpora.train.substitution: 0.4
      training.optimizer.learn_rate.initial_rate: 0.004
      training.max_steps: 8000
    mai: {}
    mag: {}
    bho: {}
