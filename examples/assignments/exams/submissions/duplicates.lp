% Duplicates: it hands out the rooms too, so a timetable has an answer set for each way to do so.

#const rooms = 2.

slot(1..slots).
1 { at(E,S) : slot(S), not away(E,S) } 1 :- exam(E).

:- takes(P,_), slot(S), 2 { at(E,S) : takes(P,E) }.
1 { room(E,1..rooms) } 1 :- exam(E).
:- at(E,S), at(F,S), E < F, room(E,R), room(F,R).

busy(P,S) :- takes(P,E), at(E,S).
:~ busy(P,S), busy(P,S+1). [1,P,S]

#show at/2.
