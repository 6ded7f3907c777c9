"""`grade asp`: marking any ASP assignment, with the comparison in reference/.

    assignment    the teacher's files, and the reference's solutions, computed once
    student       what the student's worker does, and the run of their own encode.py
    trials        a program on the given instances and on looser ones
    report        what the trials found, as a verdict and the sections of a page
    illustration  an answer as a picture
    grader        all that as a Grader, for the command and for the library

The reference's text never enters a process that reads a student's files.
"""
