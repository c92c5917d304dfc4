"""The verb `solve`."""

from collections.abc import Iterator

from lampline.formats.entries import Entries, Entry
from lampline.model.errors import LimitError, ManySolutionsError
from lampline.model.grid import plural
from lampline.model.options import option
from lampline.model.puzzle import AnyGrid, Record
from lampline.model.results import Goal, Result
from lampline.runtime.budget import Budget
from lampline.solve.goals import result_at
from lampline.verbs.answers import NO_OUTPUT, Answer, Outcome, Reply, outcome_by
from lampline.verbs.job import Job
from lampline.verbs.verb import FROM_MARKS, Question

GOALS = {
    "first": "The least solution in reading order.",
    "fewest": "A solution with the fewest bulbs, or double tiles.",
    "most": "A solution with the most bulbs, or double tiles.",
}


class Solve(Question[Result[AnyGrid]]):
    """Print one solution, and say whether it is the only one."""

    FIELDS = ("status", "solution")

    uniqueness: bool = option(True, "Do not decide whether the solution is the only one.", "--any")
    goal: Goal = option("any", GOALS)
    from_marks: bool = FROM_MARKS
    proof: str | None = option(
        None,
        "Write NAME.cnf and NAME.drat, from which an outside checker confirms one solution or none. "
        "{n} or {id} names many.",
        metavar="NAME",
        is_output=True,
    )

    def replies(self, entries: Entries, job: Job) -> Iterator[Reply]:
        if self.proof is not None:
            from lampline.proof.refutation import check_options
            from lampline.verbs.file_names import numbered

            check_options(self.uniqueness, self.from_marks)
            entries = numbered(entries, self.proof, "proof")
        return super().replies(entries, job)

    def answers(self, entry: Entry, job: Job) -> Iterator[Answer[Result[AnyGrid]]]:
        budget = None if self.proof is None else Budget(**job.limits)
        try:
            result = self.genre.solve(
                entry.puzzle,
                goal=self.goal,
                uniqueness=self.uniqueness,
                from_marks=self.from_marks,
                **job.limits,
            )
        except KeyboardInterrupt as interrupt:
            if best := result_at(interrupt):
                yield self._answer(entry, best)
            raise
        answer = self._answer(entry, result)
        yield self._with_proof(entry, answer, budget) if budget else answer

    def as_text(self, entry: Entry, result: Result[AnyGrid], job: Job) -> str | None:
        if result.solution is None:
            return None if result.limit else NO_OUTPUT
        return self.genre.formats.write_answer(entry, result.solution)

    def _answer(self, entry: Entry, result: Result[AnyGrid]) -> Answer[Result[AnyGrid]]:
        fields: Record = {"status": result.status, "solution": result.solution}
        if result.limit:
            fields["limit"] = result.limit
        if result.bounds:
            fields["bounds"] = list(result.bounds)
        # Far down a batch, "No Output." does not say which puzzle it is for.
        is_lost = result.status == "none" and entry.line > 1
        note = "the puzzle has no solution" if is_lost else self._caveat(result)
        return Answer(result, fields, outcome_by(result.status, result.limit), note)

    def _with_proof(
        self, entry: Entry, answer: Answer[Result[AnyGrid]], budget: Budget
    ) -> Answer[Result[AnyGrid]]:
        """The solution stands even if there is no proof."""
        from lampline.proof.refutation import prove
        from lampline.verbs.file_names import file_name

        try:
            files = prove(self.genre.encoding(entry.puzzle), answer.result, budget).files(
                file_name(str(self.proof), entry)
            )
        except ManySolutionsError as error:
            return answer._replace(
                fields=answer.fields | {"proof": None}, outcome=Outcome.NO_SOLUTION, note=str(error)
            )
        except LimitError as error:
            fields = answer.fields | {"proof": None, "limit": str(error)}
            return answer._replace(
                fields=fields, outcome=Outcome.LIMIT, note=f"{error}, so no proof is written"
            )
        return answer._replace(fields=answer.fields | {"proof": [name for name, _ in files]}, files=files)

    def _caveat(self, result: Result[AnyGrid]) -> str | None:
        """What a person who sees only the solution should know."""
        if not result.limit:
            remarks = []
            if result.bounds and result.status != "unique":
                remarks.append(f"the {self.goal} is {result.bounds.low:,}")
            if result.status == "multiple":
                remarks.append("this is not the only solution")
            return "; ".join(remarks) or None
        if result.solution is None:
            return f"{result.limit} before a solution was found or ruled out"
        if self.goal == "any":
            return f"{result.limit}; this solution is not proven to be the only one"
        unproven = f"{result.limit}; this is the best solution found, and the {self.goal} is unproven"
        if not result.bounds:
            return unproven
        low, high = result.bounds
        best, bound, way = (low, high, "more") if self.goal == "most" else (high, low, "fewer")
        return f"{unproven}: it has {plural(best, self.genre.counted)}, and none has {way} than {bound:,}"
