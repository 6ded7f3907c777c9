line(1..N) :- size(N).
square(R,C) :- line(R), line(C), not hole(R,C).
{ queen(R,C) } :- square(R,C).
:- size(N), #count{ R,C : queen(R,C) } != N.
:- line(R), #count{ C : queen(R,C) } > 1.
:- line(C), #count{ R : queen(R,C) } > 1.
rising(R,C,R+C) :- square(R,C).
falling(R,C,R-C) :- square(R,C).
:- rising(_,_,D), 2 { queen(R,C) : rising(R,C,D) }.
:- falling(_,_,D), 2 { queen(R,C) : falling(R,C,D) }.
#show queen/2.
