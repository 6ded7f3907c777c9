% This derives nothing. But clingo grounds it together with board_rows/1, and so before any rule
% that depends on the rows, which lets Python refuse a huge board in time.
board_rows(R) :- board_rows(R), @rows_are_refused(R) = 1.
