% Hour Maze on a board without clues, for argument_checker.py.
% Input   cell(P), and next(P,Q) for neighbours with no wall between them
% Assumed value(P,H) or its negation, and global to put rule 1 on

#defined next/2.
{ global }.

{ value(P,1..12) } = 1 :- cell(P).

% Rule 1: every hour occurs equally often.
copies(N/12) :- N = #count{ P : cell(P) }.
:- global, copies(K), H = 1..12, #count{ P : value(P,H) } > K.
:- global, copies(K), H = 1..12, #count{ P : value(P,H) } < K.

% Rule 2: neighbours hold consecutive hours.
:- value(P,H), next(P,Q), not value(Q,H\12+1), not value(Q,(H+10)\12+1).
