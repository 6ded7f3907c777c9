% Latin square.
% Input   side(N)       the number of rows and of columns
%         clue(C,V)     cell C holds V from the start; cells count from 0, row by row
% Output  value(C,V)
#defined clue/2.

% Generate: one number in each cell.
{ value(C,1..N) } = 1 :- side(N), C = 0..N*N-1.

% The clues stay.
:- clue(C,V), not value(C,V).

% Rule 1: no number stands twice in a row or in a column.
:- side(N), value(C,V), value(D,V), C < D, C/N = D/N.
:- side(N), value(C,V), value(D,V), C < D, C\N = D\N.

#show value/2.
