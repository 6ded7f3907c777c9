#const slots = 4.

exam(algebra; biology; chemistry; drawing; economics).

takes(1,algebra). takes(1,biology). takes(1,drawing).
takes(2,algebra). takes(2,biology). takes(2,drawing).
takes(3,algebra). takes(3,biology). takes(3,drawing).
takes(4,biology). takes(4,chemistry).

away(chemistry,4).
away(drawing,4).
away(economics,4).
away(algebra,1).
