"""Scores decodes on a Dask cluster: python study.py ORIGINAL DECODE..."""

import sys

import pointgrade
from dask.distributed import Client


def score_all(client: Client, original: str, decodes: list[str]) -> list[pointgrade.Result]:
    # One worker prepares the reference. Dask sends it to each of the others once.
    reference = client.submit(pointgrade.Reference, original)
    futures = [client.submit(pointgrade.Reference.score, reference, decode) for decode in decodes]
    return client.gather(futures)


if __name__ == "__main__":
    # This starts a cluster on this machine. Give Client the address of another.
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        for result in score_all(client, sys.argv[1], sys.argv[2:]):
            print(result.distorted["name"], f"{result.score:.2f}", f"{result.metrics['d1_psnr']:.2f}")
