% Allow only the loop whose segments are the facts loop_to_try/2.
#defined loop_to_try/2.
:- seg(A,B), not loop_to_try(A,B), not loop_to_try(B,A).
:- loop_to_try(A,B), not seg(A,B), not seg(B,A).
