% Right. It reads the facts of its own encode.py, which counts rows and columns from 0.
% Input   empty(Y,X), home(Y,X), wanted(row(Y),K), wanted(column(X),K)

{ dig(Y,X) } :- empty(Y,X), home(V,U), |Y-V| + |X-U| = 1.

on(row(Y),X)    :- dig(Y,X).
on(column(X),Y) :- dig(Y,X).
:- wanted(Line,K), #count{ I : on(Line,I) } != K.

:- dig(Y,X), dig(Y,X+1).
:- dig(Y,X), dig(Y+1,X-1..X+1).

:- home(Y,X), not dig(Y-1,X), not dig(Y+1,X), not dig(Y,X-1), not dig(Y,X+1).

well(Y+1,X+1) :- dig(Y,X).
#show well/2.
