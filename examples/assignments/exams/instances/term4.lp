#const slots = 5.

exam(algebra; biology; chemistry; drawing; economics; french; geology; history).

takes(1,economics). takes(1,history).
takes(2,economics). takes(2,geology).
takes(3,french). takes(3,geology).
takes(4,algebra). takes(4,chemistry).
takes(5,biology). takes(5,drawing). takes(5,history).
takes(6,french). takes(6,geology).
takes(7,economics). takes(7,history).
takes(8,economics). takes(8,history).

away(chemistry,5).
away(drawing,5).
away(economics,5).
away(french,5).
away(geology,5).
away(history,5).
away(algebra,1).
