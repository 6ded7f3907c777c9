#const slots = 4.

exam(algebra; biology; chemistry; drawing).

takes(1,algebra). takes(1,biology).
takes(2,algebra). takes(2,biology).
takes(3,algebra). takes(3,biology).

away(chemistry,4).
away(drawing,4).
away(algebra,2).
