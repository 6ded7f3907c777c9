"""Comparing any ASP program with a reference encoding. Nothing here knows a puzzle.

An *answer* is what an answer set shows, and a *solution* is an answer of the reference.

    expected     the reference's side of one instance, computed once, as data that pickles
    comparison   a program against that: missing, extra and repeated answers
    looser       further instances, derived by dropping facts, and shrinking them
    tally        the comparison of two lists, whatever an answer is made of
    diagnosis    the lines behind a fault: the student's by their code, the reference's by comment
    examining    `why --reference`: all that for one instance, in workers
    shown_trial  a program with shown terms, as debugging needs it
    shown        which atoms and terms make up an answer
    solver       asking a program for its optimal answers, within a budget
    ground       a ground program as data
    symbolic     the comparison where the solutions are too many to list

Limits on time and memory are the caller's: run these functions in a worker.
"""
