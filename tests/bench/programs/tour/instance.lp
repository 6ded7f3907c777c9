town(1..6). start(1). budget(19).
road(1,2,3). road(2,3,3). road(3,1,2). road(3,4,4). road(4,5,2). road(5,6,3). road(6,4,3).
road(6,1,4). road(2,5,3). road(1,4,5). road(2,6,2). road(3,5,4).
