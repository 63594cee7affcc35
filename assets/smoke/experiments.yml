# configs/experiments.yml in miniature. The tests train each of the methods' configs.
classes:
  smoke-words: {train: classes.csv, dev: classes.csv, test: classes.csv}

runs:
  first:
    config: configs/methods/vectors.cfg
    corpus: cle-nepali
    vectors: word_lists/mapped
    settings: &tiny
      training.max_steps: 5
      components.tagger.model.tok2vec.embed.features.vectors.width: 16
  second:
    config: configs/methods/vectors.cfg
    method: Trained twice
    corpus: cle-nepali
    start: first
    vectors: word_lists/mapped
    settings: *tiny
