% Masyu.                                       clingo 0 masyuKB.lp masyu02.lp
%
% Input   n              the number of columns; points are numbered from 0, row by row
%         black(P)       point P holds a black circle
%         white(P)       point P holds a white circle
%         board_rows(R)  only for a rectangle: it has R rows
% Output  seg(P,Q)       the loop joins the adjacent points P and Q, where P < Q
%
% There is one answer set for each loop. On a board without circles, the empty loop counts.
%
%          P-n                  The four segments at a point P are
%           |                     seg(P-1,P)   seg(P,P+1)   seg(P-n,P)   seg(P,P+n).
%     P-1 - P --- P+1           One that would leave the board is never derived, so it is false.
%           | face |            A step D is 1 along a row, and n along a column.
%          P+n - P+n+1          A face is a square of four points, named by its top left one.

#defined black/1.  #defined white/1.  #defined board_rows/1.


% The board.

height(R)   :- board_rows(R).
height(n)   :- not board_rows(_).
point(P)    :- height(R), P = 0..n*R-1.
face(I*n+J) :- height(R), I = 0..R-2, J = 0..n-2.
step(1;n).

circle(P) :- black(P).
circle(P) :- white(P).

% The rules of a circle hold along its row and along its column.
black_axis(P,D) :- black(P), step(D).
white_axis(P,D) :- white(P), step(D).


% Generate.

% The faces that lie inside the loop.
{ inside(F) } :- face(F).


% Define.

% The loop is their outline. An outline has no loose ends.
seg(F,  F+1)   :- inside(F), not inside(F-n).
seg(F+n,F+n+1) :- inside(F), not inside(F+n).
seg(F,  F+n)   :- inside(F), not inside(F-1).
seg(F+1,F+n+1) :- inside(F), not inside(F+1).

% The root is the first circle or, without circles, the loop's first point. Were it chosen freely,
% each loop would have many answer sets.
anchor(P) :- circle(P).
anchor(P) :- seg(P,P+1), not circle(_).
past(P+1) :- point(P), anchor(P).
past(P+1) :- point(P), past(P).
root(P)   :- anchor(P), not past(P).

% The points that the segments join to the root.
reached(P) :- root(P).
reached(Q) :- reached(P), seg(P,Q).
reached(P) :- reached(Q), seg(P,Q).


% Test.

% Rule 1: no crossing or branching, so no point has three segments ...
:- seg(P-1,P), seg(P,P+1), seg(P-n,P).
:- seg(P-1,P), seg(P,P+1), seg(P,P+n).
:- seg(P-n,P), seg(P,P+n), seg(P-1,P).
:- seg(P-n,P), seg(P,P+n), seg(P,P+1).

% ... and a single loop: every loop has a top left corner, and it must be reached.
:- seg(P,P+1), seg(P,P+n), not reached(P).

% Rule 2: the loop passes through all circles.
:- circle(P), not seg(P-1,P), not seg(P,P+1), not seg(P-n,P), not seg(P,P+n).

% Rule 3: it goes straight through a white circle, and turns at the previous or the next point.
:- white_axis(P,D),     seg(P-D,P), not seg(P,P+D).
:- white_axis(P,D), not seg(P-D,P),     seg(P,P+D).
:- white_axis(P,D), seg(P-2*D,P-D), seg(P-D,P), seg(P,P+D), seg(P+D,P+2*D).

% Rule 4: it turns at a black circle, and goes straight through the previous and the next point.
:- black_axis(P,D), seg(P-D,P), seg(P,P+D).
:- black_axis(P,D), seg(P-D,P), not seg(P-2*D,P-D).
:- black_axis(P,D), seg(P,P+D), not seg(P+D,P+2*D).


% Display.

#show seg/2.


% ---------------------------------------------------------------------------------------------
% For speed only. All that follows is implied by the rules above, but the solver would have to
% find it by search. Delete it before you change a rule: it would go on enforcing the rules above.

% Every circle is reached.
:- circle(P), not reached(P).

% A white circle is passed along a row or along a column; a black one has a leg along each.
:- white(P), not seg(P,P+1), not seg(P,P+n).
:- black_axis(P,D), not seg(P-D,P), not seg(P,P+D).

% Whichever way the loop passes a white circle, it parts the faces that lie diagonally across it.
:- white(P),     inside(P),       inside(P-n-1).
:- white(P), not inside(P),   not inside(P-n-1).
:- white(P),     inside(P-1),     inside(P-n).
:- white(P), not inside(P-1), not inside(P-n).

% Walked clockwise and cut at the root, the loop has no cycle. clasp's acyclicity check stops a
% stray loop one segment before it closes, which is what large and sparse boards need.
#edge (F,    F+1)   : inside(F), not inside(F-n), not root(F).
#edge (F+1,  F+n+1) : inside(F), not inside(F+1), not root(F+1).
#edge (F+n+1,F+n)   : inside(F), not inside(F+n), not root(F+n+1).
#edge (F+n,  F)     : inside(F), not inside(F-1), not root(F+n).
