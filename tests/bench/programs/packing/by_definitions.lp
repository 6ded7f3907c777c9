unsafe(I,B) :- fragile(I), box(B), not padded(B).
{ in(I,B) } :- item(I,W), box(B), not unsafe(I,B).
packed(I) :- in(I,B).
:- item(I,W), not packed(I).
:- in(I,A), in(I,B), A < B.
load(B,S) :- box(B), S = #sum{ W,I : item(I,W), in(I,B) }.
:- load(B,S), holds(B,K), K < S.
share(I,J) :- in(I,B), in(J,B), I != J.
:- apart(I,J), share(I,J).
:- together(I,J), not share(I,J).
#show in/2.
