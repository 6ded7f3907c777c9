% Too lax: rule 4 is missing. On the given instances the counts hide that; without some, it shows.

step(0,1; 1,0; 0,-1; -1,0).
site(R+A,C+B) :- house(R,C), step(A,B), size(N), R+A = 1..N, C+B = 1..N, not house(R+A,C+B).
{ well(R,C) } :- site(R,C).

:- row_count(R,K), not K { well(R,_) } K.
:- column_count(C,K), not K { well(_,C) } K.

:- well(R,C), well(R,C+1).
:- well(R,C), well(R+1,C).
:- well(R,C), well(R+1,C+1).
:- well(R,C), well(R+1,C-1).

#show well/2.
