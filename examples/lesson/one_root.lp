% Masyu by choosing edges, with reachability from one root.
% A step on the way to masyuKB.lp; see docs/lesson.md. It is right, and fast.
%
% Input   n, black(P), white(P)  as encode.py writes them; the board is square
% Output  seg(P,Q)               the loop joins the adjacent points P and Q, where P < Q

#defined black/1.  #defined white/1.


% The board.

point(0..n*n-1).
edge(P,P+1) :- P = Row*n+Column, Row = 0..n-1, Column = 0..n-2.
edge(P,P+n) :- point(P), point(P+n).


% Generate.

{ seg(P,Q) } :- edge(P,Q).


% Define.

link(P,Q) :- seg(P,Q).
link(Q,P) :- seg(P,Q).
on(P)     :- link(P,_).

% The loop goes straight through P if it has two links on opposite sides.
straight(P) :- link(P,Q), link(P,2*P-Q).

% The points that the segments join to the root, which is the first circle or, without circles, the
% loop's first point.
anchor(P) :- white(P).
anchor(P) :- black(P).
anchor(P) :- on(P), not white(_), not black(_).
past(P+1) :- point(P), anchor(P).
past(P+1) :- point(P), past(P).

reached(P) :- anchor(P), not past(P).
reached(R) :- reached(Q), link(Q,R).


% Test.

% Rule 1: no crossing, branching or loose end ...
:- on(P), #count{ Q : link(P,Q) } != 2.

% ... and a single loop.
:- on(Q), not reached(Q).

% Rule 2: the loop passes through all circles.
:- white(P), not on(P).
:- black(P), not on(P).

% Rule 3: it goes straight through a white circle, and turns at the previous or the next point.
:- white(P), not straight(P).
:- white(P), link(P,Q), link(P,R), Q < R, straight(Q), straight(R).

% Rule 4: it turns at a black circle, and goes straight through the previous and the next point.
:- black(P), straight(P).
:- black(P), link(P,Q), not straight(Q).


% Display.

#show seg/2.
