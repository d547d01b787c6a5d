"""The co-word matrix of the last 24 hours, and its clusters."""

from collections import Counter, defaultdict, deque
from itertools import combinations
from math import sqrt

from quixstreams import State
from scipy.sparse import csr_array

from affinity import cluster_by_parts

WINDOW_MS = 24 * 3_600_000


class Window:
    """Its messages are in Quix's state, under consecutive numbers. The counts are a cache of them."""

    def __init__(self, state: State) -> None:
        self.digests, self.uses, self.pairs = deque(), Counter(), Counter()
        self.first, self.next = state.get("span", (0, 0))
        for number in range(self.first, self.next):
            self.enter(state.get(str(number)))

    def add(self, digest: dict, state: State) -> None:
        state.set(str(self.next), digest)
        self.next += 1
        self.enter(digest)
        while self.digests[0]["time"] <= digest["time"] - WINDOW_MS:
            words = self.digests.popleft()["keywords"]
            self.uses.subtract(words)
            self.pairs.subtract(combinations(sorted(words), 2))
            state.delete(str(self.first))
            self.first += 1
        state.set("span", (self.first, self.next))

    def enter(self, digest: dict) -> None:
        self.digests.append(digest)
        self.uses.update(digest["keywords"])
        self.pairs.update(combinations(sorted(digest["keywords"]), 2))

    def clusters(self) -> list[list[str]]:
        """The words that go together, most used first. Pairs are weighed and pruned as Tingfeng does it."""
        places, edges = {}, []
        for (a, b), count in self.pairs.items():
            if count > 1 and (similarity := (count - 1) / sqrt(self.uses[a] * self.uses[b])) >= 0.2:
                edges.append((places.setdefault(a, len(places)), places.setdefault(b, len(places)), similarity))
        if not edges:
            return []
        rows, columns, values = zip(*edges, strict=True)
        half = csr_array((values, (rows, columns)), shape=(len(places), len(places)))
        groups = defaultdict(list)
        for word, label in zip(places, cluster_by_parts(half + half.T), strict=True):
            groups[label].append(word)
        return sorted(groups.values(), key=lambda words: -sum(self.uses[word] for word in words))
