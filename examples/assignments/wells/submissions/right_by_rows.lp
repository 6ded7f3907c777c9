% Right. It chooses row by row, so it relies on a count for each row, which every instance has.

K { well(R,C) : C = 1..N, not house(R,C) } K :- row_count(R,K), size(N).
:- column_count(C,K), #sum{ 1,R : well(R,C) } != K.

% A square of four cells has one well at most.
:- size(N), R = 1..N-1, C = 1..N-1, 2 { well(R..R+1,C..C+1) }.

:- well(R,C), { house(R-1,C; R+1,C; R,C-1; R,C+1) } 0.
:- house(R,C), { well(R-1,C; R+1,C; R,C-1; R,C+1) } 0.

#show well/2.
