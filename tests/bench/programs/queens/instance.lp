size(6). hole(1,2). hole(4,4).
