% A picture of an Hour Maze, in the language of display.py.
%
% Input   an instance of hourmaze.lp, and hour/3 for the cells that are filled in.

#program display.
#defined clue/3.  #defined hour/3.  #defined wall_right/2.  #defined wall_below/2.

% A unit is a twelfth of a cell's side: smaller in a large maze, to fit a screen.
draw_unit(U) :- U = #max{ 2; V : V = 3..5, columns(M), rows(N), V*M <= 120, V*N <= 72 }.

% draw_corner(R,C,X,Y): the bottom right corner of row R, column C.
draw_corner(R,C,(12*C+4)*U,(12*R+4)*U) :- rows(N), columns(M), R = 0..N, C = 0..M, draw_unit(U).

draw_wall(R-1,C,R,C) :- wall_right(R,C).
draw_wall(R,C-1,R,C) :- wall_below(R,C).
draw_wall(0,0,0,M; 0,0,N,0; 0,M,N,M; N,0,N,M) :- rows(N), columns(M).

draw_grid(R,0,R,M) :- rows(N), columns(M), R = 1..N-1.
draw_grid(0,C,N,C) :- rows(N), columns(M), C = 1..M-1.

% Text is placed by its top left. A digit is 5/9 of the size wide, and its middle 11/20 down.
draw_text(R,C,H, X-6*U-(1+H/10)*S*5/18, Y-6*U-S*11/20, S) :-
    draw_number(R,C,H), draw_corner(R,C,X,Y), draw_unit(U), S = 13*U/2.
draw_number(R,C,H) :- clue(R,C,H).
draw_number(R,C,H) :- hour(R,C,H).

% clingo grounds these rules from the last to the first, so the top layer comes first.
&display{ text=H, x=X, y=Y, size=S, color=black, bold } :- draw_text(R,C,H,X,Y,S), clue(R,C,H).
&display{ text=H, x=X, y=Y, size=S, color="#1f5fbf" } :- draw_text(R,C,H,X,Y,S), not clue(R,C,H).

&display{ rectangle, x=X, y=Y, w=W, h=H, color=black, width=0 } :-
    draw_wall(R1,C1,R2,C2), draw_corner(R1,C1,X1,Y1), draw_corner(R2,C2,X2,Y2), draw_unit(U),
    B = (U+1)/2, X = X1-B, Y = Y1-B, W = X2-X1+2*B, H = Y2-Y1+2*B.

&display{ line, x1=X1, y1=Y1, x2=X2, y2=Y2, color="#c3c8d1", width=1 } :-
    draw_grid(R1,C1,R2,C2), draw_corner(R1,C1,X1,Y1), draw_corner(R2,C2,X2,Y2).

&display{ rectangle, x=X, y=Y, w=W, h=W, color="#e4e7ec", width=0 } :-
    clue(R,C,_), draw_corner(R-1,C-1,X,Y), draw_unit(U), W = 12*U.

&display{ window, w=W, h=H, caption="Hour Maze", bgcolor=white } :-
    rows(N), columns(M), draw_unit(U), W = (12*M+8)*U, H = (12*N+8)*U.
