% Each row has a queen.
{ queen(R,C) : C = 1..N } = 1 :- size(N), R = 1..N.
% None stands in a hole.
:- queen(R,C), hole(R,C).
% No two share a column.
:- queen(R,C), queen(S,C), R < S.
% No two share a diagonal.
:- queen(R,C), queen(S,D), R < S, S-R = |C-D|.
#show queen/2.
