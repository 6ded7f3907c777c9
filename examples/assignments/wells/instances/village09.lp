size(10).

house(2,2). house(2,3). house(2,8).
house(3,10).
house(4,2).
house(5,6). house(5,8).
house(6,2). house(6,6). house(6,8).
house(8,9).
house(9,1). house(9,5).
house(10,4). house(10,7).

row_count(1,1). column_count(1,3).
row_count(2,3). column_count(2,0).
row_count(3,0). column_count(3,3).
row_count(4,2). column_count(4,1).
row_count(5,1). column_count(5,3).
row_count(6,3). column_count(6,0).
row_count(7,0). column_count(7,2).
row_count(8,2). column_count(8,2).
row_count(9,2). column_count(9,2).
row_count(10,3). column_count(10,1).
