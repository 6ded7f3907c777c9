cell(R,C) :- rows(M), columns(N), R = 1..M, C = 1..N.
door(R,C,R,C+1) :- cell(R,C), cell(R,C+1), not wall_right(R,C).
door(R,C,R+1,C) :- cell(R,C), cell(R+1,C), not wall_below(R,C).
{ hour(R,C,H) : H = 1..12 } = 1 :- cell(R,C).
:- clue(R,C,H), not hour(R,C,H).
next(H,H\12+1) :- H = 1..12.
close(H,G) :- next(H,G).
close(G,H) :- next(H,G).
fits(R,C,H) :- hour(R,C,G), close(G,H).
:- door(R,C,S,D), hour(R,C,H), not fits(S,D,H).
:- H = 1..12, rows(M), columns(N), #count{ R,C : hour(R,C,H) } > M*N/12.
#show hour/3.
