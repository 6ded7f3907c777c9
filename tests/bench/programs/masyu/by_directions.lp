point(0..n*n-1).
{ seg(P,P+1) } :- point(P), P\n < n-1.
{ seg(P,P+n) } :- point(P), point(P+n).
arm(P,Q-P) :- seg(P,Q).
arm(Q,P-Q) :- seg(P,Q).
used(P) :- arm(P,D).
:- used(P), not 2 { arm(P,D) } 2.
circle(P) :- white(P).
circle(P) :- black(P).
:- circle(P), not used(P).
joined(P) :- P = #min{ Q : circle(Q) }.
joined(Q) :- joined(P), seg(P,Q).
joined(P) :- joined(Q), seg(P,Q).
:- used(P), not joined(P).
bend(P) :- arm(P,D), arm(P,E), |D| < |E|.
:- white(P), bend(P).
eased(P) :- white(P), arm(P,D), bend(P+D).
:- white(P), not eased(P).
:- black(P), not bend(P).
:- black(P), arm(P,D), bend(P+D).
#show seg/2.
