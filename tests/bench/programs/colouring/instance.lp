node(1..7). colour(red; green; blue).
edge(1,2). edge(1,3). edge(2,3). edge(2,4). edge(5,3). edge(4,5). edge(6,4). edge(5,7). edge(6,7).
fixed(1,red). banned(6,green). banned(4,blue). most(3).
