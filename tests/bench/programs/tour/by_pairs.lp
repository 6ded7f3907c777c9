{ go(X,Y) } :- road(X,Y,L).
{ go(Y,X) } :- road(X,Y,L).
:- go(X,Y), go(X,Z), Y < Z.
:- go(X,Z), go(Y,Z), X != Y.
path(X,Y) :- go(X,Y).
path(X,Z) :- path(X,Y), go(Y,Z).
:- start(S), town(T), not path(S,T).
driven(X,Y,L) :- road(X,Y,L), go(X,Y).
driven(X,Y,L) :- road(X,Y,L), go(Y,X).
:- budget(B), not #sum{ L,X,Y : driven(X,Y,L) } <= B.
#show go/2.
