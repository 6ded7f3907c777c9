box(1..3). holds(1,9). holds(2,8). holds(3,6).
item(axe,4). item(bread,2). item(cheese,2). item(drill,4). item(eggs,3). item(flour,3).
apart(axe,eggs). apart(drill,bread). together(bread,cheese). fragile(eggs). padded(1;3).
