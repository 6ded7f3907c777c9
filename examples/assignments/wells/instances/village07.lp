size(9).

house(1,4). house(1,5). house(1,7).
house(2,1).
house(3,5).
house(4,6).
house(5,4). house(5,6). house(5,8).
house(6,2).
house(8,2). house(8,5). house(8,9).
house(9,3).

row_count(1,3). column_count(1,1).
row_count(2,1). column_count(2,3).
row_count(3,0). column_count(3,1).
row_count(4,2). column_count(4,1).
row_count(5,2). column_count(5,2).
row_count(6,2). column_count(6,2).
row_count(7,1). column_count(7,1).
row_count(8,2). column_count(8,2).
row_count(9,1). column_count(9,1).
