"""Is this ASP program right? If not, a small counterexample.

An *answer* is what an answer set says, as a set of atoms, and a *solution* is a right answer.

    assignment           what a program is asked to do: its cases, each with its solutions
    judging              `judge`: one program on one case. Every verdict comes from here
    examination          `judge` on every case, under limits; the verdict; shrinking
    runner               the one class that grounds and solves a student's program
    dialects             planning with incmode, -c, and programs for other systems
    limits               limits on a worker, and the one table from a failure to a verdict
    asp_file             a student's files
    shown                predicates, and what #show says of them

Kinds of assignment:

    on_boards            one about a kind of puzzle; kinds/KIND/assignment adds its particulars
    expected_answers     any other, given by the answers that each instance should have
    reference            the same, where a teacher's encoding gives those answers
    reference_solutions  the solutions that such an encoding has on one instance
    dropping_facts       further instances, derived by dropping facts

Where the solutions are too many to list:

    ground               a ground program as data
    equivalence          comparing two of those
"""

# What is required of a program, beyond having no wrong answer. Here, a flag loads no solver.
EACH_ONCE = "each-once"  # one answer set for each solution
EACH = "each"  # at least one for each
ANY = "any"  # some answer, if there is a solution
REQUIREMENTS = (EACH_ONCE, EACH, ANY)
