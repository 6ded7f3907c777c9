% An Hour Maze, for hourmaze.lp. Rows and columns are counted from 1.
%   columns(M), rows(N)  the size
%   clue(R,C,H)          row R, column C holds hour H from the start
%   wall_right(R,C)      a wall on the right of that cell
%   wall_below(R,C)      a wall below it
columns(6). rows(4).
clue(1,1,1).
clue(2,4,5).
clue(3,3,7).
clue(4,6,9).
wall_right(1,3).
wall_right(2,2). wall_right(2,4). wall_right(2,5).
wall_right(3,1). wall_right(3,5).
wall_below(1,1). wall_below(1,4).
wall_below(2,2). wall_below(2,3). wall_below(2,4).
wall_below(3,3). wall_below(3,4). wall_below(3,5).
