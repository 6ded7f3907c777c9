% A picture of a solved Masyu.      python3 display.py masyuKB.lp masyu02.lp drawmasyu.lp
%
% Input   n, board_rows/1, black/1 and white/1 from the instance; seg/2 from any knowledge base.
%
% All names here begin with draw_, to stay clear of the knowledge base's.

#program display.
#defined black/1.  #defined white/1.  #defined board_rows/1.  #defined seg/2.

draw_rows(R) :- board_rows(R).
draw_rows(n) :- not board_rows(_).

% A unit is a tenth of the distance between two points: smaller on a large board, to fit a screen.
draw_unit(U) :- U = #max{ 2; V : V = 3..6, draw_rows(R), V*n <= 150, V*R <= 90 }.

draw_at(I*n+J, (10*J+7)*U, (10*I+7)*U) :- draw_rows(R), I = 0..R-1, J = 0..n-1, draw_unit(U).

% A faint line runs through each row and each column of points.
draw_grid(J,   (R-1)*n+J) :- draw_rows(R), J = 0..n-1.
draw_grid(I*n, I*n+n-1)   :- draw_rows(R), I = 0..R-1.

% A segment is a bar that overshoots its points by half its width, which makes clean corners.
draw_seg(P,Q) :- seg(P,Q), P < Q.
draw_seg(P,Q) :- seg(Q,P), P < Q.
draw_bar(X1-B, Y1-B, X2-X1+2*B, Y2-Y1+2*B) :-
    draw_seg(P,Q), draw_at(P,X1,Y1), draw_at(Q,X2,Y2), draw_unit(U), B = (2*U+2)/3.

draw_disc(P,black) :- black(P).
draw_disc(P,white) :- white(P).

% Shapes are painted in the order of grounding, and clingo grounds these rules from the last to
% the first. So the top layer comes first: circles, loop, grid.
&display{ circle, x=X, y=Y, r=R, color=C, width=0; circle, x=X, y=Y, r=R, color=black, width=W } :-
    draw_disc(P,C), draw_at(P,X,Y), draw_unit(U), R = 7*U/2, W = (U+1)/2.

&display{ rectangle, x=X, y=Y, w=W, h=H, color="#1f5fbf", width=0 } :- draw_bar(X,Y,W,H).

&display{ line, x1=X1, y1=Y1, x2=X2, y2=Y2, color="#d3d7de", width=1 } :-
    draw_grid(P,Q), draw_at(P,X1,Y1), draw_at(Q,X2,Y2).

&display{ window, w=W, h=H, caption="Masyu", bgcolor=white } :-
    draw_rows(R), draw_unit(U), W = (10*n+4)*U, H = (10*R+4)*U.
