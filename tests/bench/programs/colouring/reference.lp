% Each node has one colour.
{ paint(N,C) : colour(C) } = 1 :- node(N).
% Neighbours differ.
:- edge(N,M), paint(N,C), paint(M,C).
% A fixed colour stays.
:- fixed(N,C), not paint(N,C).
% A banned colour is not used.
:- banned(N,C), paint(N,C).
% No colour is used too often.
:- colour(C), most(K), #count{ N : paint(N,C) } > K.
#show paint/2.
