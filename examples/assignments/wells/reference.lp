% Wells.
% Input   size(N)            the side
%         house(R,C)         a house stands in row R, column C
%         row_count(R,K)     row R has K wells
%         column_count(C,K)  column C has K wells
% Output  well(R,C)

% Define: the cells.
cell(1..N,1..N) :- size(N).

% Define: two cells are next to each other if they share a side.
next_to(R,C,S,D) :- cell(R,C), cell(S,D), |R-S| + |C-D| = 1.

% Generate: any empty cell may have a well.
{ well(R,C) } :- cell(R,C), not house(R,C).

% Rule 1: each row has as many wells as its count says.
:- row_count(R,K), #count{ C : well(R,C) } != K.

% Rule 1: each column has as many wells as its count says.
:- column_count(C,K), #count{ R : well(R,C) } != K.

% Rule 2: no two wells touch, not even at a corner.
:- well(R,C), well(S,D), (R,C) < (S,D), |R-S| <= 1, |C-D| <= 1.

% Rule 3: each well is next to a house.
:- well(R,C), not house(S,D) : next_to(R,C,S,D).

% Rule 4: each house is next to a well.
:- house(R,C), not well(S,D) : next_to(R,C,S,D).

#show well/2.
