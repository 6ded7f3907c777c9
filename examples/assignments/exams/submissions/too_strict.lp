% Too strict: the first slot may not stay empty.

#const rooms = 2.

slot(1..slots).
1 { at(E,S) : slot(S), not away(E,S) } 1 :- exam(E).

:- takes(P,_), slot(S), 2 { at(E,S) : takes(P,E) }.
:- slot(S), rooms+1 { at(_,S) }.
:- not at(_,1).

busy(P,S) :- takes(P,E), at(E,S).
:~ busy(P,S), busy(P,S+1). [1,P,S]

#show at/2.
