from tests.workflows.arena import READ, WIDE


def failing_input(arena, problem, cases, stage="guided"):
    failure = arena.run(problem, stages=(stage,), cases=cases).only.failure
    return failure and failure.input.decode()


def test_a_number_of_the_source_is_tried(arena):
    problem = arena.problem(READ + "print(max(a) + (918273645 in a))", where=WIDE)
    assert failing_input(arena, problem, 300, "small") is None
    assert failing_input(arena, problem, 300) == "1\n918273645\n"


def test_a_word_of_the_source_is_planted_in_a_grid(arena):
    read = "n = int(input()); rows = [input() for _ in range(n)]\n"
    problem = arena.problem(
        read + "print(any('snuke' in row for row in rows))",
        read + "print(any('snuke' in ''.join(line) for line in [*rows, *zip(*rows)]))",
        "N; g[N][N]",
        '1 <= N <= 30; g in "a-z"',
    )
    rows = failing_input(arena, problem, 500).split()[1:]
    assert "snuke" in map("".join, zip(*rows, strict=True))


def test_an_input_that_reaches_a_new_branch_is_built_on(arena):
    nested = "a[0] == 1111 and a[1] == 22222 and a[2] == 3333 and a[3] == 44444 and a[4] == 555"
    problem = arena.problem(READ + f"print(max(a) + ({nested}))", where="N == 5; 1 <= A <= 10^9")
    assert failing_input(arena, problem, 12_000) == "5\n1111 22222 3333 44444 555\n"


def test_a_length_that_the_source_names_is_tried(arena):
    problem = arena.problem(
        READ + "print(max(a) if n != 1537 else 0)", where="1 <= N <= 3000; 1 <= A <= 9"
    )
    assert failing_input(arena, problem, None, "large").startswith("1537\n")
