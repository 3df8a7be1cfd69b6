"""Lists the models that opsig gets wrong, rejects or leaves unresolved: a tool for work on the dialect."""

import argparse
import collections
import sys

import recorded
from differential import compare
from trials import Outcome, outcomes
from verdicts import Verdict


def _recorded(arguments: argparse.Namespace) -> list[Outcome]:
    chosen = [
        recording
        for recording in recorded.recordings(arguments.collection)
        if not arguments.ops or any(node.op_type in arguments.ops for node in recording.model.graph.node)
    ]
    if arguments.blur:
        return outcomes([recorded.blurred(recording, arguments.seed) for recording in chosen])
    return outcomes([recorded.with_constants(recording) for recording in chosen])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", choices=["node", "pytorch-converted", "pytorch-operator", "simple", "random"])
    parser.add_argument("ops", nargs="*", help="only models with one of these ops")
    parser.add_argument("--blur", action="store_true", help="hide sizes and ranks of the recorded models")
    parser.add_argument("--count", type=int, default=24, help="random models for each op")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    if arguments.collection == "random":
        comparisons = compare(arguments.count, arguments.seed, arguments.ops)
        results = [comparison.outcome for comparison in comparisons if comparison.outcome]
        listed = [comparison.outcome for comparison in comparisons if comparison.outcome and comparison.failed]
    else:
        results = _recorded(arguments)
        worth_listing = Verdict.WRONG if arguments.blur else Verdict.UNRESOLVED
        listed = [result for result in results if result.verdict <= worth_listing]
    for result in sorted(listed, key=lambda result: result.verdict):
        print(result)
    totals = collections.Counter(result.verdict for result in results)
    print(", ".join(f"{totals[verdict]} {verdict.name.lower()}" for verdict in reversed(Verdict)))
    return 1 if totals[Verdict.WRONG] or totals[Verdict.REJECTED] else 0


if __name__ == "__main__":
    sys.exit(main())
