"""spaCy pipelines for Nepali, Bhojpuri, Maithili, Magahi and Hindi."""
