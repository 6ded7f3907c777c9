% Hour Maze.                                            clingo hourmaze.lp inst.lp
%
% Input   columns(M)       the maze has M columns
%         rows(N)          and N rows; both are counted from 1
%         clue(R,C,H)      row R, column C holds hour H from the start
%         wall_right(R,C)  a wall on the right of row R, column C
%         wall_below(R,C)  a wall below it
% Output  hour(R,C,H)      row R, column C holds hour H
%
% There is one answer set for each solution.

#defined clue/3.  #defined wall_right/2.  #defined wall_below/2.
#defined rows/1.  #defined columns/1.


% The board.

% Its cells, which of them are connected, and how often each hour is used.
cell((R,C)) :- rows(N), columns(M), R = 1..N, C = 1..M.

open((R,C),(R,C+1)) :- cell((R,C)), cell((R,C+1)), not wall_right(R,C).
open((R,C),(R+1,C)) :- cell((R,C)), cell((R+1,C)), not wall_below(R,C).
open(Q,P)           :- open(P,Q).

copies(M*N/12) :- rows(N), columns(M), M > 0, N > 0, (M*N)\12 = 0.

% clock(G,H,I): on the clock, H comes after G and before I.
clock((H+10)\12+1, H, H\12+1) :- H = 1..12.


% Generate.

% One hour in each cell. On a first reading, pass over `not narrowed(P)`: in rooms with a clue, the
% last part of the file makes the same choice from fewer hours.
{ at(P,1..12) } = 1 :- cell(P), not narrowed(P).
#defined narrowed/1.


% Define.

% The answer, by row and column.
hour(R,C,H) :- at((R,C),H).


% Test.

% The clues stay.
:- clue(R,C,H), not hour(R,C,H).

% Rule 1: each hour is used (M x N)/12 times.
:- copies(K), H = 1..12, #count{ P : at(P,H) } != K.

% Rule 2: connected cells hold consecutive hours.
:- at(P,H), open(P,Q), clock(G,H,I), not at(Q,G), not at(Q,I).

% These slips in an instance leave no answer set: no clear size, a wall outside the maze, ...
:- not copies(_).
:- #count{ N : rows(N) } > 1.
:- #count{ M : columns(M) } > 1.
:- wall_right(R,C), not cell((R,C)).
:- wall_below(R,C), not cell((R,C)).

% ... and a clue or a wall with one number too few or too many, as clue(2,45) for clue(2,4,5).
#defined clue/2.  #defined wall_right/1.  #defined wall_below/1.
#defined clue/4.  #defined wall_right/3.  #defined wall_below/3.
:- clue(_,_).      :- wall_right(_).      :- wall_below(_).
:- clue(_,_,_,_).  :- wall_right(_,_,_).  :- wall_below(_,_,_).

% An hour/3 in the instance counts as a clue.
:- hour(R,C,H), not at((R,C),H).

% No rule can see a misspelt name, as in clu(2,4,5), or a comma in place of a full stop.
% `puzzlelab solve inst.lp` names those.


% Display.

#show hour/3.


% ---------------------------------------------------------------------------------------------
% For speed only. Deleting all that follows changes no answer. To try out other rules, delete it
% first: it would go on enforcing those above.


% Parity.

% Odd and even hours alternate along every corridor, and the odd ones fill half the maze. One
% mistyped clue can break that, and the solver would try every filling before it noticed.

% A room is a group of connected cells. With a clue in it, each cell's parity is known.
parity((R,C),H\2) :- clue(R,C,H), cell((R,C)).
parity(Q,1-B)     :- parity(P,B), open(P,Q).

% A room without a clue has a leader, its first cell, whose parity decides the others'. To find it,
% each cell with no earlier neighbour joins the later cells it reaches. No other joins the leader.
unclued(P)  :- cell(P), not parity(P,0), not parity(P,1).
joined(L,L) :- unclued(L), L < P : open(L,P).
joined(L,Q) :- joined(L,P), open(P,Q), L < Q.
leader(L)   :- joined(L,L), K = L : joined(K,L).

% surplus(L,D): in L's room, the cells with L's parity outnumber the others by D.
side((R,C),(Y,X),1-2*((R+C+Y+X)\2)) :- leader((R,C)), joined((R,C),(Y,X)).
surplus(L,D) :- leader(L), D = #sum{ S,P : side(L,P,S) }.

{ odd(L) } :- leader(L).
:- leader(L), at(L,H), H\2 = 0,     odd(L).
:- leader(L), at(L,H), H\2 = 1, not odd(L).

% Odd cells count 1 and even cells -1.
:- #sum{ 2*B-1,P : parity(P,B);
             D,L : surplus(L,D),     odd(L);
            -D,L : surplus(L,D), not odd(L) } != 0.


% Narrowing.

% In a room with a clue, a cell can only hold an hour of its parity, and often not all six: next
% to a 5, only 4 and 6 fit. An hour is excluded from a cell if the hours before and after it
% are both excluded from a connected cell.
narrowed(P) :- parity(P,_).

excluded((R,C),H) :- clue(R,C,G), parity((R,C),B), H = 1..12, H\2 = B, H != G.
excluded(Q,H)     :- excluded(P,G), clock(G,H,I), excluded(P,I), open(P,Q).

% The hours that are left. H = 1..12 would give the same atoms, but their order steers clingo's
% first choices. Going round the clock from R+C spreads those evenly over the hours.
candidate((R,C),H) :- parity((R,C),B), Step = R+C..R+C+11, H = Step\12+1,
                      H\2 = B, not excluded((R,C),H).

% One candidate in each cell. { ... } = 1 would mean the same, but was measured to search longer.
{ at(P,H) } :- candidate(P,H).
:- narrowed(P), #count{ H : at(P,H) } != 1.


% Arcs of the clock.

% An arc is two to four hours in steps of two, such as 11, 1 and 3.
arc(First,Length,H) :- First = 1..12, Length = 2..4, Step = 0..Length-1, H = (First+2*Step-1)\12+1.

% The hours of an arc must fill Length*K cells. Rule 1 counts each hour apart, so it would notice
% only much later that too few cells are left for all of them together.
:- mostly_narrowed, copies(K), First = 1..12, Length = 2..4,
   #count{ P : at(P,H), arc(First,Length,H) } < Length*K.

% That only pays if less than a twelfth of the maze lies in rooms without a clue.
mostly_narrowed :- copies(K), #count{ P : unclued(P) } < K.
