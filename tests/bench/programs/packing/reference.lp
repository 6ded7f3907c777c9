% Each item is in one box.
{ in(I,B) : box(B) } = 1 :- item(I,_).
% No box is too heavy.
:- holds(B,K), #sum{ W,I : in(I,B), item(I,W) } > K.
% Some items are kept apart.
:- apart(I,J), in(I,B), in(J,B).
% Some stay together.
:- together(I,J), in(I,B), not in(J,B).
% A fragile item needs a padded box.
:- fragile(I), in(I,B), not padded(B).
#show in/2.
