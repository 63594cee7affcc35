# configs/plan.yml in miniature, for the `smoke` workflow.
work: work/smoke
pins: assets/smoke/sources.json
corpora: assets/smoke/corpora.yml
raw_text: assets/smoke/raw.yml
model_labels: assets/smoke/labels
titles: {}
mirror: assets/smoke/mirror
vectors: assets/smoke/vectors.yml
lookup: assets/smoke/lookup.yml
identifier: assets/smoke/identifier.yml
experiments: assets/smoke/experiments.yml
align: {languages: [ne, hi], words: 100, method: self-learning}

teacher:
  config: configs/teacher.cfg
  members:
  - &tiny
    components.tok2vec.model.width: 32
    components.tok2vec.model.embed.width: 32
    components.tok2vec.model.embed.filters: 16
    components.tok2vec.model.embed.table_rows: 500
    components.tok2vec.model.embed.vectors_width: 16
    corpora.train.batch_words: 150
    training.optimizer.learn_rate.initial_rate: 0.02
    training.optimizer.learn_rate.warmup_steps: 5
    training.max_steps: 60
    training.eval_frequency: 60
  - {<<: *tiny, system.seed: 1}

silver:
  words: {hi: 200, ne: 200, bho: 200, mai: 200, mag: 200}

student:
  config: configs/student.cfg
  overrides: *tiny
  languages:
    hi: {}
    ne: {}
    bho: {}
    mag: {}
    mai: {}
