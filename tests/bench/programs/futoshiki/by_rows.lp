number(V) :- side(N), V = 1..N.
value(R,C,V) :- given(R,C,V).
1 { value(R,C,V) : number(C) } 1 :- number(R), number(V).
:- number(R), number(C), 2 { value(R,C,V) }.
in_column(C,V) :- value(R,C,V).
:- number(C), number(V), not in_column(C,V).
above(R,C,V) :- value(R,C,W), number(V), W > V.
:- less(R,C,S,D), value(R,C,V), not above(S,D,V).
#show value/3.
