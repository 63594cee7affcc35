# What `spacy project run experiments` trains.
#
#   config     a spaCy config; `settings` overrides its keys
#   method     the name in the table; a run without one only gives others their start
#   corpus     a name from corpora.yml or from `classes` below; without one, the raw text
#   layer      what is scored: tags (the default), chunks, names or classes
#   start      the run whose weights it starts from
#   vectors    a folder in work/
#   needs      a module without which the run is left out
classes:
  iitp-product: {train: "**/hi-train.csv", dev: "**/hi-valid.csv", test: "**/hi-test.csv"}
  nepali-news-16: {train: "**/train/*/*", test: "**/test/*/*"}

runs:
  base:
    config: configs/methods/base.cfg
    method: "BiLSTM-CNN-CRF, Adam, dropout 0.25"
    corpus: cle-nepali
  base-dropout:
    config: configs/methods/base.cfg
    method: "BiLSTM-CNN-CRF, Adam, dropout 0.5"
    corpus: cle-nepali
    settings: {training.dropout: 0.5}
  base-adadelta:
    config: configs/methods/base-adadelta.cfg
    method: "BiLSTM-CNN-CRF, AdaDelta, dropout 0.5"
    corpus: cle-nepali
  vectors-own:
    config: configs/methods/vectors.cfg
    method: "Word vectors of Nepali alone"
    corpus: cle-nepali
    vectors: word_lists/own
    published: "91.8"
  vectors-mapped:
    config: configs/methods/vectors.cfg
    method: "Word vectors mapped to Hindi's"
    corpus: cle-nepali
    vectors: word_lists/mapped
    published: "90.9"
  vectors-joint:
    config: configs/methods/vectors.cfg
    method: "Word vectors trained jointly"
    corpus: cle-nepali
    vectors: word_lists/joint
    published: "93.4"
  vectors-subwords:
    config: configs/methods/vectors.cfg
    method: "Subword vectors trained jointly"
    corpus: cle-nepali
    vectors: vectors/ne
  two-languages:
    config: configs/methods/two-languages.cfg
    method: "The same, trained together with Hindi"
    corpus: cle-nepali
    vectors: vectors/ne
    settings: {paths.other: work/corpus/hdtb.train.jsonl}
  hi-tags-alone:
    config: configs/methods/vectors.cfg
    method: "Tags alone, 4,000 sentences"
    corpus: hdtb
    vectors: vectors/hi
    settings: {nlp.lang: hi, corpora.train.limit: 4000}
  hi-multitask:
    config: configs/methods/multitask.cfg
    method: "Tags with gender and number, 4,000 sentences"
    corpus: hdtb
    vectors: vectors/hi
    settings: {corpora.train.limit: 4000}
  sahbilc-tags-hi:
    config: configs/methods/sahbilc-tagger.cfg
    corpus: hdtb
    settings: {nlp.lang: hi}
  sahbilc-tags-bho:
    config: configs/methods/sahbilc-tagger.cfg
    method: "SAHBiLC"
    corpus: bmm-bho
    settings: {nlp.lang: bho}
  fine-sahbilc-tags-bho:
    config: configs/methods/sahbilc-tagger.cfg
    method: "Fine-SAHBiLC"
    corpus: bmm-bho
    start: sahbilc-tags-hi
    published: "86"
    settings: {nlp.lang: bho}
  sahbilc-tags-mai:
    config: configs/methods/sahbilc-tagger.cfg
    method: "SAHBiLC"
    corpus: bmm-mai
    settings: {nlp.lang: mai, training.max_steps: 600}
  fine-sahbilc-tags-mai:
    config: configs/methods/sahbilc-tagger.cfg
    method: "Fine-SAHBiLC"
    corpus: bmm-mai
    start: sahbilc-tags-hi
    published: "86"
    settings: {nlp.lang: mai, training.max_steps: 600}
  sahbilc-tags-mag:
    config: configs/methods/sahbilc-tagger.cfg
    method: "SAHBiLC"
    corpus: bmm-mag
    settings: {nlp.lang: mag}
  fine-sahbilc-tags-mag:
    config: configs/methods/sahbilc-tagger.cfg
    method: "Fine-SAHBiLC"
    corpus: bmm-mag
    start: sahbilc-tags-hi
    published: "86"
    settings: {nlp.lang: mag}
  sahbilc-chunks-hi:
    config: configs/methods/sahbilc-chunker.cfg
    corpus: hdtb
    settings: {nlp.lang: hi}
  sahbilc-chunks-bho:
    config: configs/methods/sahbilc-chunker.cfg
    method: "SAHBiLC, gold tags given"
    corpus: bmm-bho
    layer: chunks
    settings: {nlp.lang: bho}
  fine-sahbilc-chunks-bho:
    config: configs/methods/sahbilc-chunker.cfg
    method: "Fine-SAHBiLC, gold tags given"
    corpus: bmm-bho
    layer: chunks
    start: sahbilc-chunks-hi
    published: "94-95 per token"
    settings: {nlp.lang: bho}
  sahbilc-chunks-mai:
    config: configs/methods/sahbilc-chunker.cfg
    method: "SAHBiLC, gold tags given"
    corpus: bmm-mai
    layer: chunks
    settings: {nlp.lang: mai, training.max_steps: 600}
  fine-sahbilc-chunks-mai:
    config: configs/methods/sahbilc-chunker.cfg
    method: "Fine-SAHBiLC, gold tags given"
    corpus: bmm-mai
    layer: chunks
    start: sahbilc-chunks-hi
    published: "94-95 per token"
    settings: {nlp.lang: mai, training.max_steps: 600}
  disease-alone:
    config: configs/methods/domain.cfg
    method: "CNN-BiGRU-CRF, 900 Disease sentences alone"
    corpus: hindi-disease
    settings: {corpora.train.limit: 900, training.max_steps: 450}
  domain:
    config: configs/methods/domain.cfg
    corpus: hindi-tourism
  domain-200:
    config: configs/methods/domain.cfg
    method: "CNN-BiGRU-CRF, Tourism then 200"
    corpus: hindi-disease
    start: domain
    settings: {corpora.train.limit: 200, training.max_steps: 50}
  domain-400:
    config: configs/methods/domain.cfg
    method: "CNN-BiGRU-CRF, Tourism then 400"
    corpus: hindi-disease
    start: domain
    settings: {corpora.train.limit: 400, training.max_steps: 100}
  domain-600:
    config: configs/methods/domain.cfg
    method: "CNN-BiGRU-CRF, Tourism then 600"
    corpus: hindi-disease
    start: domain
    settings: {corpora.train.limit: 600, training.max_steps: 150}
  domain-900:
    config: configs/methods/domain.cfg
    method: "CNN-BiGRU-CRF, Tourism then 900"
    corpus: hindi-disease
    start: domain
    published: "94.3"
    settings: {corpora.train.limit: 900, training.max_steps: 225}
  domain-self-attention:
    config: configs/methods/domain-self-attention.cfg
    corpus: hindi-tourism
  domain-self-attention-200:
    config: configs/methods/domain-self-attention.cfg
    method: "With self-attention, Tourism then 200"
    corpus: hindi-disease
    start: domain-self-attention
    settings: {corpora.train.limit: 200, training.max_steps: 50}
  domain-self-attention-400:
    config: configs/methods/domain-self-attention.cfg
    method: "With self-attention, Tourism then 400"
    corpus: hindi-disease
    start: domain-self-attention
    settings: {corpora.train.limit: 400, training.max_steps: 100}
  domain-self-attention-600:
    config: configs/methods/domain-self-attention.cfg
    method: "With self-attention, Tourism then 600"
    corpus: hindi-disease
    start: domain-self-attention
    settings: {corpora.train.limit: 600, training.max_steps: 150}
  domain-self-attention-900:
    config: configs/methods/domain-self-attention.cfg
    method: "With self-attention, Tourism then 900"
    corpus: hindi-disease
    start: domain-self-attention
    published: "94.3"
    settings: {corpora.train.limit: 900, training.max_steps: 225}
  domain-chunkwise:
    config: configs/methods/domain-chunkwise.cfg
    corpus: hindi-tourism
  domain-chunkwise-200:
    config: configs/methods/domain-chunkwise.cfg
    method: "With chunkwise attention, Tourism then 200"
    corpus: hindi-disease
    start: domain-chunkwise
    settings: {corpora.train.limit: 200, training.max_steps: 50}
  domain-chunkwise-400:
    config: configs/methods/domain-chunkwise.cfg
    method: "With chunkwise attention, Tourism then 400"
    corpus: hindi-disease
    start: domain-chunkwise
    settings: {corpora.train.limit: 400, training.max_steps: 100}
  domain-chunkwise-600:
    config: configs/methods/domain-chunkwise.cfg
    method: "With chunkwise attention, Tourism then 600"
    corpus: hindi-disease
    start: domain-chunkwise
    settings: {corpora.train.limit: 600, training.max_steps: 150}
  domain-chunkwise-900:
    config: configs/methods/domain-chunkwise.cfg
    method: "With chunkwise attention, Tourism then 900"
    corpus: hindi-disease
    start: domain-chunkwise
    published: "94.3"
    settings: {corpora.train.limit: 900, training.max_steps: 225}
  char-lm:
    config: configs/methods/char-lm.cfg
  hi-base:
    config: configs/methods/vectors.cfg
    method: "BiLSTM-CNN-CRF with subword vectors"
    corpus: hdtb
    vectors: vectors/hi
    settings: {nlp.lang: hi, training.max_steps: 4000}
  hinflair:
    config: configs/methods/hinflair.cfg
    method: "String embeddings with subword vectors"
    corpus: hdtb
    start: char-lm
    vectors: vectors/hi
    published: "97.44"
  classes-iitp:
    config: configs/methods/textcat.cfg
    method: "String embeddings, GRU"
    corpus: iitp-product
    layer: classes
    start: char-lm
    vectors: vectors/hi
    published: "77.25; SVM 74.2"
  classes-iitp-ngrams:
    config: configs/methods/textcat-ngrams.cfg
    method: "String embeddings, GRU with attention, bag of words"
    corpus: iitp-product
    layer: classes
    start: char-lm
    vectors: vectors/hi
    published: "77.25; SVM 74.2"
  classes-news:
    config: configs/methods/textcat-ngrams.cfg
    method: "String embeddings, GRU with attention, bag of words"
    corpus: nepali-news-16
    layer: classes
    start: char-lm
    vectors: vectors/ne
    published: "SVM 81.1"
    settings: {nlp.lang: ne}
  names-base:
    config: configs/methods/vectors.cfg
    method: "BiLSTM-CNN-CRF with subword vectors"
    corpus: ebiquity
    layer: names
    vectors: vectors/ne
    settings: {components.tagger.factory: indoaryan_ner}
  names-xlm-r:
    config: configs/methods/transformer.cfg
    method: "XLM-R base"
    corpus: ebiquity
    layer: names
    needs: spacy_transformers
    published: "87.5"
    settings: {components.ner.model.tok2vec.bfloat16: true}
