% Roads go both ways.
way(X,Y,L) :- road(X,Y,L).
way(Y,X,L) :- road(X,Y,L).
% Each town is left once and entered once.
{ go(X,Y) : way(X,Y,_) } = 1 :- town(X).
:- town(Y), #count{ X : go(X,Y) } != 1.
% The tour reaches every town.
seen(X) :- start(X).
seen(Y) :- seen(X), go(X,Y).
:- town(X), not seen(X).
% It keeps to the budget.
:- budget(B), #sum{ L,X,Y : go(X,Y), way(X,Y,L) } > B.
#show go/2.
