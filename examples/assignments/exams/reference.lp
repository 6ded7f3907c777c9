% Exams.
% Input   slots       the number of slots
%         exam(E)
%         takes(P,E)  student P takes exam E
%         away(E,S)   the examiner of E is away in slot S
% Output  at(E,S)     exam E is in slot S

#const rooms = 2.

% Generate: each exam has one slot.
{ at(E,1..slots) } = 1 :- exam(E).

% Rule 1: no student has two exams in one slot.
:- takes(P,E), takes(P,F), E < F, at(E,S), at(F,S).

% Rule 2: no exam is in a slot in which its examiner is away.
:- at(E,S), away(E,S).

% Rule 3: no slot has more exams than there are rooms.
:- S = 1..slots, #count{ E : at(E,S) } > rooms.

% Cost: two exams in consecutive slots cost 1 for each student who takes both.
#minimize{ 1,P,S : takes(P,E), takes(P,F), at(E,S), at(F,S+1) }.

#show at/2.
