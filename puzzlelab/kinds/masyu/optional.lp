% Circles that an assumption puts on the board or takes off it, for masyuKB.lp.
#defined optional_black/1.  #defined optional_white/1.

{ black(P) } :- optional_black(P).
{ white(P) } :- optional_white(P).

% A setter's sketch may ask for a circle of either colour.
#defined optional_circle/1.
{ some_circle(P) } :- optional_circle(P).
{ black(P); white(P) } = 1 :- some_circle(P).
