"""Inputs that are files: the problem's samples, and the counterexamples of earlier runs."""

from collections.abc import Iterator

from judge.inputs.source import Case, InJob, Listing
from judge.inputs.stages import Stage
from judge.model import digest
from judge.problems.case_files import case_bytes
from judge.problems.problem import CaseFile, Problem
from judge.problems.readings import readings
from judge.problems.store.cases import saved_cases, withdraw_old_answers


class Samples(Listing):
    def applies(self, problem: Problem) -> bool:
        return bool(problem.samples)

    def cases(self, problem: Problem, in_job: InJob) -> Iterator[Case]:
        return (read_case(self.stage, file) for file in problem.samples)


class SavedCases(Listing):
    def applies(self, problem: Problem) -> bool:
        return self.options.store is not None

    def cases(self, problem: Problem, in_job: InJob) -> Iterator[Case]:
        """Kept tests and saved cases, except copies of samples, whose own answers may be newer."""
        assert self.options.store is not None
        withdraw_old_answers(self.options.store)
        files = [*problem.kept_tests, *saved_cases(self.options.store)]
        samples = problem.samples if files and self.options.runs(Stage.SAMPLES) else ()
        typed = (case_bytes(sample)[0] for sample in samples if not sample.verbatim)
        copies = {digest(way.input) for input in typed for way in readings(input, None, False)}

        def read() -> Iterator[Case]:  # later, but only the files that are there now
            for case in (read_case(self.stage, file) for file in files):
                if isinstance(case.input, bytes) and digest(case.input) not in copies:
                    copies.update([digest(case.input)] if case.file in problem.kept_tests else ())
                    yield case

        return read()


def read_case(stage: Stage, file: CaseFile) -> Case:
    original = read_case(stage, file.original) if file.original else None
    return Case(stage, file.name, *case_bytes(file), file, original)
