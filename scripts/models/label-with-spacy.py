"""usage: python label-with-spacy.py < articles.jsonl > model-labelled.jsonl

Marks names with spaCy's en_core_web_lg, as extra rows for fit-entities.js. Sluice itself needs no Python.
"""
import json
import sys

import spacy

TYPES = {"PERSON": "person", "GPE": "place", "LOC": "place", "FAC": "place", "ORG": "organization"}


def trimmed(span):
    """spaCy counts a leading "the" and a possessive as part of a name, and Sluice does not."""
    if len(span) > 1 and span[0].lower_ == "the":
        span = span[1:]
    if len(span) > 1 and span[-1].text in ("'s", "\u2019s", "'", "\u2019"):
        span = span[:-1]
    return span


nlp = spacy.load("en_core_web_lg", enable=["ner"])
for doc in nlp.pipe((json.loads(line)["text"] for line in sys.stdin), batch_size=32):
    spans = [(trimmed(entity), TYPES[entity.label_]) for entity in doc.ents if entity.label_ in TYPES]
    entities = [{"start": span.start_char, "end": span.end_char, "type": kind} for span, kind in spans]
    print(json.dumps({"text": doc.text, "entities": entities}))
