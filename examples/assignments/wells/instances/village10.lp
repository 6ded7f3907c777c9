size(12).

house(1,5). house(1,7). house(1,8).
house(2,11).
house(3,1). house(3,2). house(3,7). house(3,12).
house(4,4).
house(5,2).
house(6,4). house(6,12).
house(7,3). house(7,8).
house(8,2). house(8,4).
house(9,3). house(9,9). house(9,12).
house(10,11).
house(11,6). house(11,9). house(11,12).
house(12,1).

row_count(1,3). column_count(1,3).
row_count(2,2). column_count(2,1).
row_count(3,2). column_count(3,3).
row_count(4,2). column_count(4,2).
row_count(5,1). column_count(5,2).
row_count(6,3). column_count(6,2).
row_count(7,0). column_count(7,0).
row_count(8,5). column_count(8,2).
row_count(9,0). column_count(9,3).
row_count(10,4). column_count(10,1).
row_count(11,1). column_count(11,1).
row_count(12,2). column_count(12,5).
