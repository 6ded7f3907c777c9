% A picture of a village and its wells, in the language of display.py.
%
% Input   an instance of reference.lp, and well/2.

#program display.
#defined house/2.  #defined row_count/2.  #defined column_count/2.  #defined well/2.

% draw_at(R,C,X,Y): the middle of a cell, which is 40 wide. The counts are in row and column N+1.
draw_at(R,C,40*C-5,40*R-5) :- size(N), R = 1..N+1, C = 1..N+1.

draw_count(R,N+1,K) :- size(N), row_count(R,K).
draw_count(N+1,C,K) :- size(N), column_count(C,K).

% clingo grounds these rules from the last to the first, so the top layer comes first.
&display{ circle, x=X, y=Y, r=13, color="#1f5fbf", width=0 } :- well(R,C), draw_at(R,C,X,Y).

% A house is a block under a roof.
&display{ rectangle, x=X-9, y=Y-2, w=19, h=15, color="#b5651d", width=0;
          line, x1=X-14, y1=Y, x2=X, y2=Y-13, color=black, width=3;
          line, x1=X+14, y1=Y, x2=X, y2=Y-13, color=black, width=3 } :-
    house(R,C), draw_at(R,C,X,Y).

&display{ text=K, x=X-6, y=Y-12, size=22, color=black } :- draw_count(R,C,K), draw_at(R,C,X,Y).

&display{ rectangle, x=X-19, y=Y-19, w=38, h=38, color="#e9efe1", width=0 } :-
    size(N), draw_at(R,C,X,Y), R <= N, C <= N.

&display{ window, w=W, h=W, caption="Wells", bgcolor=white } :- size(N), W = 40*N+60.
