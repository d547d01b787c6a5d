"""Affinity propagation by scikit-learn, with Tingfeng's parameters. As a program, it times the clustering of a matrix."""

import json
import sys
import time
import warnings

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import AffinityPropagation
from sklearn.exceptions import ConvergenceWarning

# scikit-learn takes only a dense matrix. This stands for a pair that is not listed.
UNRELATED = -10

warnings.simplefilter("ignore", ConvergenceWarning)
warnings.filterwarnings("ignore", "All samples have mutually equal similarities")


def cluster_whole(similarity: csr_array) -> np.ndarray:
    """Gives each point's label."""
    dense = similarity.toarray()
    dense[dense == 0] = UNRELATED
    model = AffinityPropagation(
        affinity="precomputed", preference=0, damping=0.6, convergence_iter=5, max_iter=40, copy=False, random_state=0
    )
    labels = model.fit_predict(dense)
    if labels[0] < 0:
        return np.arange(len(labels))
    # Points that tie may all hold back, and scikit-learn then gives them an unrelated exemplar. They stay alone.
    points, exemplars = np.arange(len(labels)), np.asarray(model.cluster_centers_indices_)[labels]
    return np.where(dense[points, exemplars] > UNRELATED / 2, exemplars, points)


def cluster_by_parts(similarity: csr_array) -> np.ndarray:
    """Much quicker, since the cost is quadratic: each connected part by itself, and a lone pair as it is."""
    count, parts = connected_components(similarity, directed=False)
    labels = parts * len(parts)
    for part in range(count):
        members = np.flatnonzero(parts == part)
        if len(members) > 2:
            labels[members] += cluster_whole(similarity[members][:, members])
    return labels


def main(file: str, way: str) -> None:
    with open(file, encoding="utf-8") as source:
        points = json.load(source)
    rows, columns, values = zip(*((point, *edge) for point, edges in enumerate(points) for edge in edges), strict=True)
    similarity = csr_array((values, (rows, columns)), shape=(len(points), len(points)))
    cluster = {"whole": cluster_whole, "parts": cluster_by_parts}[way]
    labels = cluster(similarity)
    began, times = time.process_time(), 0
    while (spent := time.process_time() - began) < 1:
        labels = cluster(similarity)
        times += 1
    print(json.dumps({"milliseconds": 1000 * spent / times, "labels": labels.tolist()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
