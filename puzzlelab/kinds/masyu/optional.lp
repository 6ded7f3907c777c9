% Circles that an assumption puts on the board or takes off it, for masyuKB.lp.
#defined optional_black/1.  #defined optional_white/1.

{ black(P) } :- optional_black(P).
{ white(P) } :- optional_white(P).
