#const slots = 5.

exam(algebra; biology; chemistry; drawing; economics; french).

takes(1,algebra). takes(1,biology).
takes(2,algebra). takes(2,chemistry). takes(2,economics).
takes(3,algebra). takes(3,chemistry).
takes(4,algebra). takes(4,economics).
takes(5,algebra). takes(5,economics).
takes(6,algebra). takes(6,biology).

away(chemistry,5).
away(drawing,5).
away(economics,5).
away(french,5).
away(algebra,2).
