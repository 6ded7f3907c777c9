% Right. It uses a disjunction, classical negation and pairs, and shows terms instead of atoms.

cell((1..N,1..N)) :- size(N).
home((R,C)) :- house(R,C).
side((R,C),(S,D)) :- cell((R,C)), cell((S,D)), |R-S| + |C-D| = 1.
corner((R,C),(S,D)) :- cell((R,C)), cell((S,D)), |R-S| = 1, |C-D| = 1.

dug(P) ; -dug(P) :- cell(P).
-dug(P) :- home(P).
-dug(Q) :- dug(P), side(P,Q).
-dug(Q) :- dug(P), corner(P,Q).
-dug(P) :- cell(P), not home(Q) : side(P,Q).

:- home(P), -dug(Q) : side(P,Q).
:- row_count(R,K), not #count{ C : dug((R,C)) } = K.
:- column_count(C,K), not #count{ R : dug((R,C)) } = K.

#show.
#show well(R,C) : dug((R,C)).
