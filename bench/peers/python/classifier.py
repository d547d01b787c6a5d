"""Tingfeng's shipped model in Python: the same excerpt, Bi-LSTM and n-gram term, a batch at a time."""

import re
from itertools import batched
from pathlib import Path

import numpy as np
import onnxruntime

BUCKET_BITS = 19
SENTIMENTS = ("positive", "neutral", "negative")
MASKS = [
    (re.compile(r"[\u200b-\u200f\ufeff\ue000-\ue003\ufe0f]"), ""),
    (re.compile(r"((?:https?://|www\.)[\w.-]+)[!-~]*", re.ASCII), "\\1\ue000"),
    (re.compile(r"[\w.+-]{1,40}@[\w-]{1,40}(?:\.[a-z]{2,10}){1,3}", re.ASCII), "\ue001"),
    (re.compile(r"@[\w\u4e00-\u9fff·-]{1,30}", re.ASCII), "\ue002"),
    (re.compile(r"[0-9]{7,}"), "\ue003"),
    (re.compile(r"[0-9]"), "0"),
    (re.compile(r"\s+"), " "),
]


def both_ends(text: str, length: int) -> str:
    tail = length // 4
    return text if len(text) <= length else text[: length - tail] + text[-tail:]


def units_of(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-16-le"), np.uint16)


class Classifier:
    def __init__(self, models: Path, folding: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(models / "classifier.onnx", options, ["CPUExecutionProvider"])
        self.weights = np.fromfile(models / "classifier-ngrams.bin", np.int8).reshape(-1, 4)
        self.folding = np.fromfile(folding, np.uint16).tolist()

    def classify(self, texts: list[str]) -> list[dict[str, str]]:
        excerpts = [self.excerpt(text) or " " for text in texts]
        logits = self.recurrent_term(excerpts) + self.ngram_term(excerpts)
        verdicts, tones = (logits[:, 0] > 0).tolist(), logits[:, 1:].argmax(axis=1).tolist()
        return [
            {"verdict": "BAD" if bad else "GOOD", "sentiment": SENTIMENTS[tone]}
            for bad, tone in zip(verdicts, tones, strict=True)
        ]

    def excerpt(self, text: str) -> str:
        text = both_ends(text.strip(), 600).translate(self.folding)
        for pattern, mask in MASKS:
            text = pattern.sub(mask, text)
        return both_ends(text.strip(), 300)

    def recurrent_term(self, excerpts: list[str]) -> np.ndarray:
        texts = [units_of(both_ends(excerpt, 96)) for excerpt in excerpts]
        logits = np.empty((len(texts), 4), np.float32)
        for rows in batched(sorted(range(len(texts)), key=lambda row: len(texts[row])), 32, strict=False):
            lengths = np.array([len(texts[row]) for row in rows], np.int32)
            characters = np.zeros((lengths[-1], len(rows)), np.int32)
            for lane, row in enumerate(rows):
                characters[: len(texts[row]), lane] = texts[row]
            logits[list(rows)] = self.session.run(["logits"], {"characters": characters, "lengths": lengths})[0]
        return logits

    def ngram_term(self, excerpts: list[str]) -> np.ndarray:
        texts = [units_of(f"\n{excerpt}\n") for excerpt in excerpts]
        units = np.concatenate(texts)
        rows = np.repeat(np.arange(len(texts)), [len(text) for text in texts])
        hashes, keys = np.ones(len(units), np.uint32), []
        for reach in range(3):
            starts = len(units) - reach
            hashes = (hashes[:starts] ^ (hashes[:starts] >> 15) ^ units[reach:]) * np.uint32(0x9E3779B1)
            within_one_text = rows[:starts] == rows[reach:]
            keys.append((rows[:starts] << BUCKET_BITS | hashes >> (32 - BUCKET_BITS))[within_one_text])
        met = np.sort(np.concatenate(keys))
        met = met[np.diff(met, prepend=-1) > 0]
        counts = np.bincount(met >> BUCKET_BITS)
        weights = self.weights[met & (2**BUCKET_BITS - 1)]
        return np.add.reduceat(weights, counts.cumsum() - counts, dtype=np.int32) / 16 / np.sqrt(counts)[:, None]
