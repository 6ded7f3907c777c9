% Sudoku, as a reference for the benchmark.
% Input   given(R,C,V)  row R, column C holds V from the start
% Output  digit(R,C,V)

box(R,C,(R-1)/3*3+(C-1)/3) :- R = 1..9, C = 1..9.

% One digit in each cell, and the givens stay.
{ digit(R,C,1..9) } = 1 :- box(R,C,_).
:- given(R,C,V), not digit(R,C,V).

% Each row, column and box holds each digit once.
:- R = 1..9, V = 1..9, not { digit(R,C,V) } = 1.
:- C = 1..9, V = 1..9, not { digit(R,C,V) } = 1.
:- B = 0..8, V = 1..9, not { digit(R,C,V) : box(R,C,B) } = 1.

#show digit/3.
