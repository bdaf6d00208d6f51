"""A small problem, the largest of N numbers, and a way to run a workflow on it."""

import atexit
import os
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from textwrap import dedent

from judge.format.parse import parse_format
from judge.model import Limits
from judge.options import Options
from judge.problems.knowledge import Origin, Provenance
from judge.problems.problem import Problem, Solution
from judge.problems.store.cases import Store
from judge.process.pool.pool import JobStarter
from judge.programs.languages import load_languages
from judge.programs.sources import declared_verdicts, read_source
from judge.report.messages.sentences import word
from judge.results import Found, Note, Report
from judge.running.executors.local import JOB_IMPORTS, LocalExecutor
from judge.running.job import Job
from judge.values import replace
from judge.workflows import stress as workflows

# Shrinking takes far longer where the values are too many to try them all.
NARROW, WIDE = "1 <= N <= 300; 1 <= A <= 9", "1 <= N <= 300; 1 <= A <= 10^9"
READ = "n = int(input()); a = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))\n"
ALSO_RIGHT = READ + "print(sorted(a)[-1])\n"
SKIPS_LAST = READ + "print(max(a[:-1] or a))\n"


@cache
def starter_for(cache_folder):
    """Its jobs start at once, and have the environment of the first test that used this cache."""
    starter = JobStarter(JOB_IMPORTS)
    atexit.register(starter.close)
    return starter


@dataclass
class Ran:
    report: Report
    notes: list[str]
    found: list[str]

    @property
    def only(self):
        (outcome,) = self.report.outcomes
        return outcome

    @property
    def warnings(self):
        return [word(warning) for warning in self.report.warnings]

    @property
    def verdicts(self):
        return {outcome.solution.name: outcome.verdict for outcome in self.report.outcomes}


@dataclass
class Arena:
    folder: Path

    def source(self, name, text):
        (self.folder / name).write_text(dedent(text))
        return read_source(self.folder / name, load_languages(), name=name)

    def problem(self, solutions, reference=RIGHT, format="N; A[N]", where=None, **changes):
        if isinstance(solutions, str):
            solutions = {"mine.py": solutions}
        sources = [self.source(name, text) for name, text in solutions.items()]
        problem = Problem(
            "largest",
            Limits(5, 256),
            exact_time=True,
            provenance=Provenance(Origin.TYPED),
            reference=self.source("reference.py", reference),
            format=parse_format(format, where or NARROW),
            solutions=tuple(Solution(source, declared_verdicts(source)) for source in sources),
        )
        return replace(problem, **changes)

    def run(self, problem, *args, workflow=workflows.stress, jobs=1, seed=1, store=None, **options):
        options["store"] = store and Store(store)
        events = []
        with LocalExecutor(jobs, starter_for(os.environ["JUDGE_CACHE"])) as executor:
            report = workflow(problem, *args, Options(seed, **options), executor, events.append)
        notes = [word(event.notice) for event in events if isinstance(event, Note)]
        found = [event.outcome.solution.name for event in events if isinstance(event, Found)]
        return Ran(report, notes, found)

    def job(self, problem):
        return closing(Job(problem))

    def search(self, solutions, cases=200, **options):
        return self.run(self.problem(solutions), stages=("small",), cases=cases, **options)
