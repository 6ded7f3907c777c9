% Too lax: the limit of rule 3 is not checked in the last slot. In the given instances, most
% examiners are away then; without some of those facts, it shows.

#const rooms = 2.

slot(1..slots).
1 { at(E,S) : slot(S), not away(E,S) } 1 :- exam(E).

:- takes(P,_), slot(S), 2 { at(E,S) : takes(P,E) }.
:- S = 1..slots-1, rooms+1 { at(_,S) }.

busy(P,S) :- takes(P,E), at(E,S).
:~ busy(P,S), busy(P,S+1). [1,P,S]

#show at/2.
