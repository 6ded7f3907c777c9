% What decode.py adds to the programs that it is given.

% As in the course's decode.py, a knowledge base may rely on size/1.
size(n).

% The segments are read whatever else the knowledge base shows or hides.
#show seg/2.
