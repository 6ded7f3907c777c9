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

#const hours = 12.

#defined clue/3.  #defined wall_right/2.  #defined wall_below/2.
#defined rows/1.  #defined columns/1.     #defined ruled_out/2.


% The board.

% Its cells, which of them are connected, and how often each hour is used.
cell((R,C)) :- rows(N), columns(M), R = 1..N, C = 1..M.

open((R,C),(R,C+1)) :- cell((R,C)), cell((R,C+1)), not wall_right(R,C).
open((R,C),(R+1,C)) :- cell((R,C)), cell((R+1,C)), not wall_below(R,C).
open(Q,P)           :- open(P,Q).

copies(M*N/hours) :- rows(N), columns(M).

% clock(G,H,I): on the clock, H comes after G and before I.
clock(G,H,I) :- G = 1..hours, H = G\hours+1, I = H\hours+1.


% Generate.

% Choose the hours of each cell, among those that are not ruled out. Only the last part of the file
% rules any out; without it, every hour is a candidate.
candidate(P,H) :- cell(P), H = 1..hours, not ruled_out(P,H).
{ at(P,H) }    :- candidate(P,H).


% Define.

% The answer, by row and column.
hour(R,C,H) :- at((R,C),H).


% Test.

% Each cell holds exactly one hour.
:- cell(P), #count{ H : at(P,H) } != 1.

% The clues stay.
:- clue(R,C,H), not hour(R,C,H).

% Rule 1: each hour is used equally often.
:- copies(K), H = 1..hours, #count{ P : at(P,H) } != K.

% Rule 2: connected cells hold consecutive hours.
:- at(P,H), open(P,Q), clock(G,H,I), not at(Q,G), not at(Q,I).


% Display.

#show hour/3.


% ---------------------------------------------------------------------------------------------
% The encoding is complete. What follows guards against typos, and then makes large mazes quick.
% Delete it before you change a rule: it would go on enforcing the rules above.


% Typos in an instance.

% These leave no answer set: no clear size, a wall outside the maze, ...
:- not cell(_).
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


% For speed only. All that follows is implied by the rules, so deleting it changes no answer.

% The hours cannot share out the cells evenly.
:- rows(N), columns(M), (M*N)\hours != 0.


% Parity.

% On a clock with an even number of hours, odd and even ones alternate along every corridor.
alternate :- hours\2 = 0.

% A room is a group of connected cells. With a clue in it, each cell's parity is known.
parity((R,C),H\2) :- alternate, clue(R,C,H), cell((R,C)).
parity(Q,1-B)     :- parity(P,B), open(P,Q).

% A room without a clue has a leader, its first cell, whose parity decides the others'. To find it,
% each cell with no earlier neighbour joins the later cells it reaches. No other joins the leader.
unclued(P)  :- cell(P), not parity(P,0), not parity(P,1).
joined(L,L) :- alternate, unclued(L), L < P : open(L,P).
joined(L,Q) :- joined(L,P), open(P,Q), L < Q.
leader(L)   :- joined(L,L), K = L : joined(K,L).
odd(L)      :- leader(L), at(L,H), H\2 = 1.

% surplus(L,D): in L's room, the cells with L's parity outnumber the others by D.
side((R,C),(Y,X),1-2*((R+C+Y+X)\2)) :- leader((R,C)), joined((R,C),(Y,X)).
surplus(L,D) :- leader(L), D = #sum{ S,P : side(L,P,S) }.

% The odd hours fill half the maze. One mistyped clue can break that, and the solver would try
% every filling before it noticed. Odd cells count 1 and even cells -1.
:- #sum{ 2*B-1,P : parity(P,B);
             D,L : surplus(L,D),     odd(L);
            -D,L : surplus(L,D), not odd(L) } != 0.


% Narrowing.

% In a room with a clue, a cell can only hold an hour of its parity, and often not all of those:
% next to a 5, only 4 and 6 fit. An hour is excluded from a cell if the hours before and after it
% are both excluded from a connected cell.
excluded((R,C),H) :- clue(R,C,G), parity((R,C),B), H = 1..hours, H\2 = B, H != G.
excluded(Q,H)     :- excluded(P,G), clock(G,H,I), excluded(P,I), open(P,Q).

ruled_out(P,H) :- parity(P,B), H = 1..hours, H\2 != B.
ruled_out(P,H) :- excluded(P,H).


% Arcs of the clock.

% An arc is two to four different hours in steps of two, such as 11, 1 and 3.
arc(First,Length,H) :- First = 1..hours, Length = 2..4, 2*Length <= hours,
                       Step = 0..Length-1, H = (First+2*Step-1)\hours+1.

% The hours of an arc must fill Length*K cells. Rule 1 counts each hour apart, so it would notice
% only much later that too few cells are left for all of them together.
:- mostly_narrowed, copies(K), arc(First,Length,First),
   #count{ P : at(P,H), arc(First,Length,H) } < Length*K.

% That only pays if fewer than K cells lie in rooms without a clue.
mostly_narrowed :- copies(K), #count{ P : unclued(P) } < K.


% The order of the candidates.

% clingo makes its first choices in the order of grounding. If every cell listed its hours from 1
% up, the search would use up the last hours first. Going round the clock from R+C spreads them
% evenly. This rule derives no new candidate, but clingo grounds it before the one in Generate.
candidate((R,C),H) :- parity((R,C),B), Step = R+C..R+C+hours-1, H = Step\hours+1,
                      H\2 = B, not ruled_out((R,C),H).
