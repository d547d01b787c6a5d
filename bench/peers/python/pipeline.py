"""The whole analysis in Quix Streams, exactly once: inbound to messages and digests, and digests to rankings."""

import sys
from collections import namedtuple
from pathlib import Path

import jieba.analyse
import orjson
import rjieba
from quixstreams import Application, State
from quixstreams.sinks import BatchingSink, SinkBatch

from classifier import Classifier
from co_words import Window

broker, prefix, tagger, models, folding, *rank_after = sys.argv[1:]
Tagged = namedtuple("Tagged", "word flag")


class RustTagger:
    def cut(self, text: str) -> map:
        return map(Tagged._make, rjieba.tag(text))


class Analysis(BatchingSink):
    """A sink is Quix's only step that sees a whole batch, which the model needs in order to be quick."""

    def __init__(self) -> None:
        super().__init__()
        self.classifier = Classifier(Path(models), Path(folding))
        self.ranker = jieba.analyse.TextRank()
        if tagger == "rjieba":
            self.ranker.tokenizer = RustTagger()

    def write(self, batch: SinkBatch) -> None:
        # The application's own producer, so that the outputs commit in the transaction that has the offsets.
        produce = app._producer.produce
        items = list(batch)
        judgements = self.classifier.classify([item.value["text"] for item in items])
        for item, judgement in zip(items, judgements, strict=True):
            keywords = self.ranker.textrank(item.value["text"], topK=8)
            produce(f"{prefix}messages", orjson.dumps(item.value | judgement | {"keywords": keywords}), item.key)
            digest = {"time": item.timestamp, "keywords": keywords, "good": judgement["verdict"] == "GOOD"}
            produce(f"{prefix}digests", orjson.dumps(digest), b"all")


class Ranker:
    """Clusters only when told to, after so many messages, which is as seldom as it can."""

    def __init__(self) -> None:
        self.window = None
        self.seen = 0
        self.due = set(map(int, rank_after))

    def take(self, digest: dict, state: State) -> list[dict]:
        self.window = self.window or Window(state)
        if digest["good"]:
            self.window.add(digest, state)
        self.seen += 1
        if self.seen not in self.due:
            return []
        return [{"count": len(self.window.digests), "hotspots": self.window.clusters()[:50]}]


app = Application(
    broker,
    consumer_group=f"{prefix}quix",
    auto_offset_reset="earliest",
    processing_guarantee="exactly-once",
    commit_interval=1,
    # It takes in a whole backlog within one interval, and jieba may then need over a minute.
    producer_extra_config={"linger.ms": 100, "transaction.timeout.ms": 600_000},
    consumer_extra_config={"max.poll.interval.ms": 600_000},
    loglevel="WARNING",
)
app.dataframe(app.topic(f"{prefix}inbound")).sink(Analysis())
digests = app.dataframe(app.topic(f"{prefix}digests"))
digests.apply(Ranker().take, stateful=True, expand=True).to_topic(app.topic(f"{prefix}rankings"))
app.run()
