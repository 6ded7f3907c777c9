allowed(N,C) :- node(N), colour(C), not banned(N,C).
paint(N,C) :- allowed(N,C), not other(N,C).
other(N,C) :- paint(N,D), colour(C), C != D.
painted(N) :- paint(N,C).
:- node(N), not painted(N).
near(N,M) :- edge(N,M).
near(M,N) :- edge(N,M).
clash(N) :- near(N,M), N < M, paint(N,C), paint(M,C).
:- clash(N).
:- fixed(N,C), other(N,C).
uses(C,S) :- colour(C), S = #sum{ 1,N : paint(N,C) }.
:- uses(C,S), most(K), S >= K+1.
#show paint/2.
