title: spacy_indoaryan
description: Trains and packages the five pipelines. configs/plan.yml holds the paths and sizes.

vars:
  step: python -m spacy_indoaryan project

workflows:
  all: [english, fetch, convert, suffixes, vocabulary, vectors, lessons, teach, label, distil, lookup, identifier, bundle, evaluate, wheels]
  embeddings: [fetch, convert, suffixes, vectors]
  pretrain: [fetch, convert, suffixes, vectors, lessons, teach]
  train: [english, fetch, convert, suffixes, vocabulary, vectors, lessons, teach, label, distil, lookup, identifier, bundle, evaluate]
  align: [fetch, convert, suffixes, vocabulary, own-vectors, map-vectors]
  experiments: [fetch, convert, suffixes, vocabulary, vectors, own-vectors, map-vectors, experiment-data, compare]
  package: [bundle, evaluate, wheels]
  smoke: [smoke-steps]

commands:
  - name: english
    help: Check that the lookup's English vectors are installed
    script: ["${vars.step} english"]

  - name: fetch
    help: Fetch the sources at their pinned commits, or read a mirror, and verify them
    script: ["${vars.step} fetch"]
    deps: [configs/plan.yml, assets/sources.json, configs/corpora.yml, configs/raw.yml, configs/lookup.yml]
    outputs: [work/sources]

  - name: convert
    help: Convert and split the corpora, and collect raw text
    script: ["${vars.step} convert"]
    deps: [configs/corpora.yml, configs/raw.yml, assets/labels, work/sources]
    outputs: [work/corpus, work/raw, work/labelled]

  - name: suffixes
    help: Learn where Nepali suffixes and the case endings of names begin
    script: ["${vars.step} suffixes"]
    deps: [work/corpus, work/raw]
    outputs: [work/nepali_suffixes.npz, work/whole_words.npz]

  - name: vocabulary
    help: Count the words of each language's raw text
    script: ["${vars.step} vocabulary"]
    deps: [work/raw, work/nepali_suffixes.npz]
    outputs: [work/vocabulary]

  - name: vectors
    help: Train fastText subword vectors on all five languages
    script: ["${vars.step} vectors"]
    deps: [configs/vectors.yml, work/raw, work/nepali_suffixes.npz]
    outputs: [work/vectors]

  - name: lessons
    help: Turn every corpus into partial labels for every layer
    script: ["${vars.step} lessons"]
    deps: [work/corpus, work/labelled, work/nepali_suffixes.npz]
    outputs: [work/lessons]

  - name: teach
    help: Pretrain the teacher across languages
    script: ["${vars.step} teach"]
    deps: [configs/plan.yml, configs/teacher.cfg, work/lessons, work/vectors]
    outputs: [work/teachers]

  - name: label
    help: Label raw text with the teacher
    script: ["${vars.step} label"]
    deps: [configs/plan.yml, work/teachers, work/lessons, work/raw]
    outputs: [work/silver]

  - name: distil
    help: Train the small pipeline of each language
    script: ["${vars.step} distil"]
    deps: [configs/plan.yml, configs/student.cfg, work/silver, work/vectors]
    outputs: [work/pipelines]

  - name: lookup
    help: Build and score the bilingual lookup
    script: ["${vars.step} lookup"]
    deps: [configs/lookup.yml, work/corpus, work/vocabulary, work/vectors]
    outputs: [work/lookup, work/metrics/lookup-test.json, work/metrics/lookup-test.md]

  - name: identifier
    help: Train and score the language identifier
    script: ["${vars.step} identifier"]
    deps: [configs/identifier.yml, work/corpus, work/raw]
    outputs: [work/languages.npz, work/metrics/identify-test.json]

  - name: bundle
    help: Store the pipelines in the format that ships
    script: ["${vars.step} bundle"]
    deps: [work/pipelines, work/lookup, work/languages.npz, work/nepali_suffixes.npz, work/whole_words.npz]
    outputs: [work/bundle]

  - name: evaluate
    help: Score the bundle on the test splits
    script: ["${vars.step} evaluate"]
    deps: [work/bundle, work/corpus, work/labelled]
    outputs: [work/metrics/test.json, work/metrics/test.md]

  - name: wheels
    help: Run `spacy package` for each language, and build the plugin's wheel
    script: ["${vars.step} wheels"]
    deps: [work/bundle, work/metrics/test.json, pyproject.toml, spacy_indoaryan]
    outputs: [work/wheels]

  - name: ship
    help: Replace the bundled weights with the newly trained ones
    script: ["${vars.step} ship"]
    deps: [work/bundle]

  - name: own-vectors
    help: Train subword vectors on one language at a time
    script: ["${vars.step} own-vectors"]
    deps: [configs/vectors.yml, work/raw, work/nepali_suffixes.npz]
    outputs: [work/own_vectors]

  - name: map-vectors
    help: Map those vectors into one space, by the method in configs/plan.yml
    script: ["${vars.step} map-vectors"]
    deps: [configs/plan.yml, work/own_vectors, work/vocabulary]
    outputs: [work/aligned]

  - name: experiment-data
    help: Prepare the classed texts and word vectors that the experiments compare
    script: ["${vars.step} experiment-data"]
    deps: [work/corpus, work/vectors, work/aligned]
    outputs: [work/classes, work/word_lists]

  - name: compare
    help: Train each published method that is not trained yet, and write the table
    script: ["${vars.step} compare"]

  - name: smoke-steps
    help: Run the steps of `all` and `experiments` on a tiny model-labelled sample, in work/smoke
    script:
      - "${vars.step} --plan assets/smoke/plan.yml english"
      - "${vars.step} --plan assets/smoke/plan.yml fetch"
      - "${vars.step} --plan assets/smoke/plan.yml convert"
      - "${vars.step} --plan assets/smoke/plan.yml suffixes"
      - "${vars.step} --plan assets/smoke/plan.yml vocabulary"
      - "${vars.step} --plan assets/smoke/plan.yml vectors"
      - "${vars.step} --plan assets/smoke/plan.yml lessons"
      - "${vars.step} --plan assets/smoke/plan.yml teach"
      - "${vars.step} --plan assets/smoke/plan.yml label"
      - "${vars.step} --plan assets/smoke/plan.yml distil"
      - "${vars.step} --plan assets/smoke/plan.yml lookup"
      - "${vars.step} --plan assets/smoke/plan.yml identifier"
      - "${vars.step} --plan assets/smoke/plan.yml bundle"
      - "${vars.step} --plan assets/smoke/plan.yml evaluate"
      - "${vars.step} --plan assets/smoke/plan.yml wheels"
      - "${vars.step} --plan assets/smoke/plan.yml own-vectors"
      - "${vars.step} --plan assets/smoke/plan.yml map-vectors"
      - "${vars.step} --plan assets/smoke/plan.yml experiment-data"
      - "${vars.step} --plan assets/smoke/plan.yml compare"
