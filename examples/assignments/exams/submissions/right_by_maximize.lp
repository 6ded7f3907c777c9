% Right. It guesses by negation, and counts the rests: other costs, but the same best timetables.

#const rooms = 2.

at(E,S)        :- exam(E), S = 1..slots, not elsewhere(E,S).
elsewhere(E,S) :- at(E,T), S = 1..slots, S != T.

clash(E,F) :- takes(P,E), takes(P,F), E != F.
:- clash(E,F), at(E,S), at(F,S).
:- away(E,S), not elsewhere(E,S).
:- at(_,S), #sum{ 1,E : at(E,S) } > rooms.

hurried(P,E) :- takes(P,E), takes(P,F), at(E,S), at(F,S+1).
#maximize{ 1,P,E : takes(P,E), not hurried(P,E) }.

#show at/2.
