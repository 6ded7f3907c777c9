% Each cell has one value.
index(1..N) :- side(N).
{ value(R,C,V) : index(V) } = 1 :- index(R), index(C).
% The givens stay.
:- given(R,C,V), not value(R,C,V).
% No value is twice in a row.
:- value(R,C,V), value(R,D,V), C < D.
% No value is twice in a column.
:- value(R,C,V), value(S,C,V), R < S.
% The signs hold.
:- less(R,C,S,D), value(R,C,V), value(S,D,W), V >= W.
#show value/3.
