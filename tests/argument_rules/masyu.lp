% Masyu on a board without circles, for argument_checker.py.
% Input   cell(P), and next(P,Q) for neighbours
% Assumed line(P,Q) with P < Q or its negation, value(P,0) for a white circle and value(P,1)
%         for a black one, and global to forbid a second loop

{ global }.
{ value(P,0..1) } 1 :- cell(P).
{ line(P,Q) } :- next(P,Q), P < Q.

joined(P,Q) :- line(P,Q).
joined(Q,P) :- line(P,Q).
visited(P)  :- joined(P,_).
straight((R,C)) :- joined((R,C),(R,C-1)), joined((R,C),(R,C+1)).
straight((R,C)) :- joined((R,C),(R-1,C)), joined((R,C),(R+1,C)).

% Rule 1: no end and no branch, and all is reached from the first point that is visited.
:- visited(P), #count{ Q : joined(P,Q) } != 2.
reached(P) :- visited(P), not visited(Q) : cell(Q), Q < P.
reached(Q) :- reached(P), joined(P,Q).
:- global, visited(P), not reached(P).

% Rule 2: the loop visits every circle.
:- value(P,_), not visited(P).

% Rule 3: straight through white, with a turn beside it.
:- value(P,0), not straight(P).
:- value(P,0), joined(P,Q), joined(P,S), Q < S, straight(Q), straight(S).

% Rule 4: a turn at black, and straight on at both its neighbours.
:- value(P,1), straight(P).
:- value(P,1), joined(P,Q), not straight(Q).

% Redundant, for speed: closed lines have an inside. A square is named by its top left point.
inside((R,C)) :- cell((R+1,C+1)), cell((R,C)), line((R,C),(R+1,C)), not inside((R,C-1)).
inside((R,C)) :- cell((R+1,C+1)), cell((R,C)), not line((R,C),(R+1,C)), inside((R,C-1)).
:- line((R,C),(R,C+1)), inside((R,C)), inside((R-1,C)).
:- line((R,C),(R,C+1)), not inside((R,C)), not inside((R-1,C)).
:- not line((R,C),(R,C+1)), inside((R,C)), not inside((R-1,C)).
:- not line((R,C),(R,C+1)), not inside((R,C)), inside((R-1,C)).
