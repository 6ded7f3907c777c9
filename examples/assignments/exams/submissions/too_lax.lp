% Too lax: rule 3 is missing.

slot(1..slots).
1 { at(E,S) : slot(S), not away(E,S) } 1 :- exam(E).

:- takes(P,_), slot(S), 2 { at(E,S) : takes(P,E) }.

busy(P,S) :- takes(P,E), at(E,S).
:~ busy(P,S), busy(P,S+1). [1,P,S]

#show at/2.
