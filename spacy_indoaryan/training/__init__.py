"""Cross-lingual training, distillation, evaluation and packaging."""
